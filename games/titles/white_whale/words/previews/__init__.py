"""What a page shows of a move before it is made. All of it is worked out from one seat's view."""

from games.engine.contract.previews import Previews
from games.titles.white_whale.words.choices.trial import Trial
from games.titles.white_whale.words.previews import marks, obstacles, steps, warnings

PREVIEWS = Previews(
    known_position=lambda view, options, seat: Trial.from_view(view, options, seat).position,
    lay_out=steps.lay_out,
    marks=marks.marks,
    warning=warnings.warning,
    why_unplayable=obstacles.why_unplayable,
    why_skipped=obstacles.why_skipped,
)
