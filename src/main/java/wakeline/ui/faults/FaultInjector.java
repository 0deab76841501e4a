package wakeline.ui.faults;

import wakeline.loop.Published;

/** Causes faults in the demo gateway. No method blocks. */
public interface FaultInjector {

  enum Fault {
    ACT_ELSEWHERE,
    CUT_LINK,
    FREEZE,
    THAW,
    CRASH,
    STOP,
    RESTART
  }

  enum ProcessState {
    RUNNING,
    FROZEN,
    RELAUNCHING,
    STOPPED
  }

  /**
   * What the demo's supervisor knows.
   *
   * @param strikes the probes that the loop has missed in a row
   * @param lastExit why the gateway last ended, or empty
   * @param watchdog a description of the watchdog settings in force
   */
  record Status(ProcessState state, int strikes, String lastExit, String watchdog) {}

  Published<Status> status();

  void inject(Fault fault);
}
