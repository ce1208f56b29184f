import signal

# A shell starts a background job deaf to Ctrl-C, and the processes that tests interrupt inherit it.
if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)
