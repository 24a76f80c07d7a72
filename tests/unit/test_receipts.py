import asyncio

import pytest

from electroscope.app.intake import Intake
from electroscope.core.journal import Journal
from electroscope.features.console.receipts import Receipts


@pytest.mark.parametrize(("context", "unpaired"), [("worker", 0), (None, 1)])
def test_only_a_workers_error_may_be_stamped_well_after_its_receipt(context, unpaired):
    async def waiting():
        intake = Intake(Journal())
        receipts = Receipts(intake, lambda _receipt: None)
        place = {"windowId": 1, "line": 1}
        intake.receive({"event": "receipt", "t": 1000, "text": "Uncaught Error: Lost", **place})
        assert receipts.is_new(
            {"t": 1100, "type": "pageerror", "head": "Uncaught", "context": context, **place}
        )
        return receipts.waiting

    assert asyncio.run(waiting()) == unpaired
