"""The machine, as the stack's own processes see it: a date that can step, and power that can be cut."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.containers.stack import POOLS, SERVICES, run_in
from tests.faults.faults import note_room_outage
from tests.support.preloading import compiled
from tests.support.shifted_clock import ShiftedClock
from tests.support.waiting import wait_for

INSIDE = "/machine"
STEPS = (1, 3, 60, 3600, 24 * 3600)
"""In seconds. Each goes either way."""


class Machine:
    """`overlay` is the Compose file that puts a stack on it."""

    def __init__(self, folder):
        self.folder = Path(folder) / "machine"
        self.folder.mkdir()
        self.folder.chmod(0o777)
        self.clock = ShiftedClock(self.folder, INSIDE)
        source = Path(__file__).with_name("power_cut.c")
        power = compiled(source, self.folder, ORDER_FILE=f"{INSIDE}/cut", DONE_FILE=f"{INSIDE}/dark")
        dated = {"environment": self.clock.variables, "volumes": [f"{self.folder}:{INSIDE}"]}
        both = f"{self.clock.variables['LD_PRELOAD']} {INSIDE}/{power.name}"
        services = dict.fromkeys((*SERVICES, *POOLS, "bus"), dated)
        services["redis"] = dated | {"environment": {"LD_PRELOAD": both}}
        self.overlay = Path(folder) / "machine.json"
        self.overlay.write_text(json.dumps({"services": services}))


def step_clock(run, direction):
    run.machine.clock.step(run.random.choice(STEPS) * (1 if direction == "forward" else -1))
    run.hold()


def cut_power(run, unsynced):
    """Everything dies in the middle of a write. Half of the time, the date is wrong when it comes back."""
    order, dark = run.machine.folder / "cut", run.machine.folder / "dark"
    everything = [
        each for name in ("redis", "bus", "postgres", *SERVICES, *POOLS, "proxy") for each in run.ready(name)
    ]
    # The copies that repairs keep would fill the small disk, so they are cleared as an operator would.
    run_in(everything[0], "rm", "-rf", "/data/repairs")
    order.write_text(f"{run.random.randrange(100)} {int(unsynced == 'zeroed')}")
    wait_for(dark.exists, "Redis to write")
    began = time.monotonic()
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda container: (container.kill(), container.wait()), everything))
        order.unlink()
        dark.unlink()
        if run.random.random() < 0.5:
            run.machine.clock.step(run.random.choice(STEPS) * run.random.choice((1, -1)))
        run.load.ledger.blackouts.append((began, time.monotonic()))
        list(threads.map(lambda container: container.start(), everything))
    note_room_outage(run, began)
