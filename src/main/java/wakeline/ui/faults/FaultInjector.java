package wakeline.ui.faults;

import wakeline.loop.Published;

/** The demo gateway's fault switches. None of them blocks. */
public interface FaultInjector {

  /** What can be done to the gateway. */
  enum Fault {
    CUT_LINK,
    FREEZE,
    THAW,
    CRASH,
    STOP,
    RESTART
  }

  /** Where the gateway is in its life. */
  enum ProcessState {
    RUNNING,
    FROZEN,
    RELAUNCHING,
    STOPPED
  }

  /**
   * What its supervisor knows.
   *
   * @param strikes the probes that the loop has missed in a row
   * @param lastExit a sentence on why it last ended, or empty
   * @param watchdog a sentence on the watchdog settings in force
   */
  record Status(ProcessState state, int strikes, String lastExit, String watchdog) {}

  Published<Status> status();

  void inject(Fault fault);
}
