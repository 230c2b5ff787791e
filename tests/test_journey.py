def test_a_small_bid_goes_from_nothing_approved_to_signed(firm, _ready_firm, tmp_path):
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

    firm = _ready_firm.copied(tmp_path / "ready")  # the same firm, after `get_ready`
    firm.sign()

    after = firm.bid.status()
    assert after.statuses == {"gap": 1, "partial": 1, "needs_approval": 0, "compliant": 5}
    assert (after.outcome, after.signature, after.blockers) == ("pass_with_accepted_risk", "valid", ())
    assert firm.workspace.verify().ok
