@rem npm scripts begin with `exec` so that no shell stands between npm and Node to swallow signals.
@rem Windows has no `exec`, and finds this file instead.
@%*
