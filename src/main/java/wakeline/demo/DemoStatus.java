package wakeline.demo;

/**
 * The state of the demo gateway, as its supervisor sees it.
 *
 * @param boots how many times the gateway has started
 * @param lastExit a sentence on why it last ended, or empty if it never has
 * @param watchdog a sentence on the watchdog settings read at the latest boot
 * @param strikes the probes that the loop has missed in a row
 */
public record DemoStatus(State state, int boots, String lastExit, String watchdog, int strikes) {
  public enum State {
    RUNNING,
    FROZEN,
    RELAUNCHING,
    STOPPED
  }

  DemoStatus in(State next) {
    return new DemoStatus(next, boots, lastExit, watchdog, strikes);
  }

  DemoStatus withStrikes(int missed) {
    return new DemoStatus(state, boots, lastExit, watchdog, missed);
  }

  DemoStatus down(State next, String why) {
    return new DemoStatus(next, boots, why, watchdog, 0);
  }
}
