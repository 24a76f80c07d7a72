"""Pages' dialogs and native boxes: reporting them, and answering them."""

from electroscope.dispatch.tool import Feature
from electroscope.features.dialogs import answering, sharing, tools

FEATURE = Feature("Dialogs", [tools], states=[answering.Dialogs, sharing.SharedPages])
