from lettrine.matchmaking.invitations import MAX_INVITATIONS, may_invite


def test_one_sender_can_have_three_invitations_waiting():
    assert [may_invite(["ann"] * count, "ann") for count in (2, 3)] == [True, False]


def test_a_player_can_have_twenty_invitations_waiting():
    assert [may_invite(map(str, range(count)), "ann") for count in (19, 20)] == [True, False]


def test_one_sender_s_flood_keeps_nobody_else_out():
    assert may_invite(["bob"] * 2 * MAX_INVITATIONS, "ann")
