package wakeline.hermes.home;

import java.io.IOException;
import wakeline.host.GatewayHome;

/**
 * The home that a profile's gateway was started from, on a machine that we can reach. The gateway
 * takes its own settings from there, whichever other profiles it serves.
 *
 * @param home the profile's own if no other gateway is on record for it
 */
public record ServingHome(GatewayHome home, ServingGateway gateway) {
  /**
   * Reads the records of every profile beside this one, which blocks and costs one command over
   * SSH. The answer changes when another gateway is started, so it must not be kept for long.
   *
   * @param profileHome the root or a profile's folder, by any spelling or link
   */
  public static ServingHome find(GatewayHome profileHome) throws IOException {
    ServingGateway gateway = ServingGateway.among(ProfileFolders.read(profileHome));
    return new ServingHome(new GatewayHome(profileHome.host(), gateway.folder()), gateway);
  }

  /** Returns whether the profile's last gateway exited for lack of clients. It blocks. */
  public static boolean exitedWhenIdle(GatewayHome profileHome) throws IOException {
    ProfileFolders folders = ProfileFolders.read(profileHome);
    String owner = ServingGateway.among(folders).owner();
    return folders.record(owner).filter(GatewayRecord::exitedWhenIdle).isPresent();
  }
}
