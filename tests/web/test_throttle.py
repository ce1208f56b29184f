from castle.web.throttle import LONGEST_WAIT, MEMORY_SECONDS, Throttle


def test_the_wait_doubles_up_to_a_cap_and_is_forgotten_in_time():
    now = 0.0
    throttle = Throttle(2, lambda: now)
    assert [throttle.attempt("ann"), throttle.attempt("ann")] == [0, 0]
    waits = []
    for _ in range(12):
        waits.append(throttle.attempt("ann"))
        now += waits[-1]
        assert throttle.attempt("ann") == 0
    assert (waits[:3], waits[-1]) == ([2, 4, 8], LONGEST_WAIT)
    assert throttle.attempt("bob") == 0
    now += MEMORY_SECONDS
    assert [throttle.attempt("ann"), throttle.attempt("ann")] == [0, 0]


def test_a_success_does_not_count_and_excuses_no_earlier_failure():
    throttle = Throttle(2, lambda: 0.0)
    throttle.attempt("here")
    for _ in range(5):
        assert throttle.attempt("here") == 0
        throttle.forgive("here")
    assert [throttle.attempt("here"), throttle.attempt("here")] == [0, 2]
