"""The flags that say how a duplicate sheet was played, which the sheet itself does not."""

from typing import Annotated

import typer

from lettrine.rules.duplicate.variants import VariantName
from lettrine.rules.tiles import Language

LanguageOption = Annotated[
    Language, typer.Option(case_sensitive=False, help="For a duplicate sheet: whose tiles.")
]
VariantOption = Annotated[
    VariantName | None,
    typer.Option(case_sensitive=False, help="For a duplicate sheet. By default, the first that fits."),
]
JokerOption = Annotated[
    bool | None, typer.Option("--joker/--no-joker", help="For a duplicate sheet. By default, whichever fits.")
]
