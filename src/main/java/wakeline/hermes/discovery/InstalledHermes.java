package wakeline.hermes.discovery;

import java.util.Optional;
import wakeline.net.ConnectFailureException;

/** The Hermes that is installed on this computer or behind an SSH login. */
interface InstalledHermes {

  /** Inspects the machine for each search, because Hermes may have been installed or moved. */
  interface Finder {
    InstalledHermes find() throws ConnectFailureException, InterruptedException;
  }

  Optional<HermesProgram> program() throws ConnectFailureException;

  /** Finds a server other than {@code hermes gateway}. Only this computer starts one if needed. */
  Backend standalone() throws ConnectFailureException, InterruptedException;
}
