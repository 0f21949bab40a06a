"""`bag-v1` is a stored format: none of these values may ever change."""

import hashlib
import hmac
import struct

from lettrine.rules import bag
from lettrine.rules.events import GameStarted
from tests.support.table import Table

SEED = bytes(range(32))
NONCES = ("alpha", "bravo")
KEY = bytes.fromhex("bea7f15a5ad88faa2c60d7be3ddc514ac666d9c5cc75cdd1ed3ac91dff0b005a")


def test_the_commitment_binds_the_seed_to_the_game():
    commitment = "f295901f4f67b446bdeb0f670cf49e414031c98ca87ed321320fbbedd57a92be"
    assert bag.commitment("game-1", SEED) == commitment


def test_the_key_comes_from_the_seed_and_the_nonces():
    assert bag.draw_key(SEED, NONCES) == KEY


def test_moving_a_letter_from_one_nonce_to_the_next_changes_the_key():
    assert bag.draw_key(SEED, ("alph", "abravo")) != KEY


def test_the_deal_and_the_draws_follow_from_the_key():
    table = Table(seed=SEED).start(NONCES)
    assert table.events[-1] == GameStarted(racks=("AHMRDHR", "UIDFOPZ"), first=0)
    assert table.swap("AHM").drawn == "GBD"
    assert table.move("8H FOUD").drawn == "FEAO"


def test_the_order_of_the_tiles_in_the_bag_does_not_matter():
    assert bag.draw(KEY, "ZEBRA?", 20, 6) == bag.draw(KEY, "?ABERZ", 20, 6)


def test_a_chosen_seed_is_the_hash_of_its_text():
    assert bag.chosen_seed("noël") == hashlib.sha256(b"no\xc3\xabl").digest()


def test_a_seeded_game_has_the_same_deal_whatever_the_nonces():
    for nonces in [("", "", ""), ("alpha", "bravo", "charlie")]:
        table = Table("fr", seats=3, seed=bag.chosen_seed("noël"), seeded=True).start(nonces)
        assert table.events[-1] == GameStarted(racks=("OOPMETL", "MLNAEPC", "RATTXDE"), first=2)
        assert table.game.to_move == 2


def test_a_number_that_would_bias_the_draw_is_passed_over():
    # With this bound, about half of all attempts are rejected.
    n = 2**31 + 1

    def attempts(k):
        frames = [struct.pack(">I4sIIII", 4, b"draw", 4, k, 4, attempt) for attempt in range(20)]
        return [int.from_bytes(hmac.digest(KEY, frame, "sha256")[:4]) for frame in frames]

    assert any(attempts(k)[0] >= n for k in range(10))
    for k in range(10):
        assert bag.uniform(KEY, "draw", k, n) == next(x for x in attempts(k) if x < n)
