package wakeline.health.restart;

import java.io.IOException;
import java.util.Optional;
import java.util.OptionalInt;
import wakeline.health.supervisor.ServiceNames;
import wakeline.health.supervisor.Supervision;
import wakeline.host.Site;

/** What restarts and the guard need to know of one product. Calls may block. */
public interface Controls {

  ServiceNames names();

  /**
   * Has the product's own program restart the gateway of this home, and no other.
   *
   * @param found why no supervisor does it
   * @return empty if the program is not there
   */
  Optional<Answer> restartByProgram(Site site, Supervision found);

  /**
   * Asks the gateway's server, once.
   *
   * @param interrupt whether running work may be cut off
   */
  Answer restartByRoute(boolean interrupt);

  /** The port that the gateway's own process listens on, if its files name one. */
  OptionalInt port(Site site);

  /**
   * Whether the product's own stop command has been used on the last process, which its records do
   * not show if it was frozen.
   *
   * @throws IOException if the machine cannot be asked
   */
  default boolean wasToldToStop(Site site) throws IOException {
    return false;
  }
}
