"""The small firm's bid, as the `firm` and `ready` fixtures promise it."""


def test_a_small_bid_starts_with_nothing_approved(firm):
    before = firm.bid.status()
    assert [(row.ref, row.status) for row in firm.bid.rows.all()] == [
        ("1.1", "needs_approval"),
        ("2.1", "needs_approval"),
        ("2.2", "needs_approval"),
        ("T1", "needs_approval"),
        ("T2", "partial"),
        ("T3", "gap"),
        ("T4", "needs_approval"),
    ]
    assert (before.coverage, before.readiness, before.closing_date) == (0, 0, firm.closing)


def test_once_all_is_accepted_it_is_signed_with_its_two_gaps(ready):
    ready.sign()

    after = ready.bid.status()
    assert after.statuses == {"gap": 1, "partial": 1, "needs_approval": 0, "compliant": 5}
    assert (after.outcome, after.signature, after.blockers) == ("pass_with_accepted_risk", "valid", ())
    assert ready.workspace.verify().ok
