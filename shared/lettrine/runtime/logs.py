"""One line a record, on standard error: coloured on a terminal, and JSON anywhere else."""

import logging
import sys

import structlog
from structlog.typing import EventDict, Processor, WrappedLogger

from lettrine.streams.tracing import trace


def configure_logs(service: str, level: str) -> None:
    """Send our records and the libraries' to one handler. Tracebacks never show variables."""

    def place(_logger: WrappedLogger, _method: str, record: EventDict) -> EventDict:
        return {"service": service, **record, **({"trace": trace.get()} if trace.get() else {})}

    stamps: list[Processor] = [
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        structlog.processors.format_exc_info,
        place,
    ]
    renderer: Processor = (
        structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback, repr_native_str=True)
        if sys.stderr.isatty()
        else structlog.processors.JSONRenderer()
    )
    handler = logging.StreamHandler()
    handler.setFormatter(structlog.stdlib.ProcessorFormatter(renderer, foreign_pre_chain=stamps))
    logging.basicConfig(handlers=[handler], level=max(logging.WARNING, _number(level)), force=True)
    logging.getLogger("lettrine").setLevel(_number(level))
    structlog.configure(
        [structlog.stdlib.filter_by_level, *stamps, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        logger_factory=structlog.stdlib.LoggerFactory(),
        cache_logger_on_first_use=True,
    )


def _number(level: str) -> int:
    return logging.getLevelNamesMapping()[level.upper()]
