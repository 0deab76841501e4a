package wakeline.benchmark;

import wakeline.link.LinkTiming;
import wakeline.rig.ClientFactory;

/** The two clients that every case compares. */
enum Contender {
  WAKELINE,
  /** This client held to the official app's timings. It is not the official app. */
  BASELINE;

  private static final int BASELINE_TRIALS = 5;

  ClientFactory factory() {
    return this == WAKELINE ? ClientFactory.PRODUCT : new BaselineClientFactory();
  }

  LinkTiming timing() {
    return this == WAKELINE ? LinkTiming.DEFAULT : BaselineClientFactory.TIMING;
  }

  int trials(int asked) {
    return this == WAKELINE ? asked : Math.min(asked, BASELINE_TRIALS);
  }
}
