package wakeline.hermes.home;

import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import wakeline.host.Site;

/**
 * The home that a profile's gateway was started from. The gateway keeps its records and logs there
 * and takes its own settings from there, whichever other profiles it serves.
 *
 * @param site the home; it is the profile's own if no other gateway is on record for it
 * @param owner the profile whose home that is, {@code default} for the root
 * @param profile the profile that was asked about
 * @param served false if that gateway is the only one that the profile can have, but has not taken
 *     the profile on
 */
public record GatewayHome(Site site, String owner, String profile, boolean served) {
  /** Three heartbeats. */
  private static final Duration FRESH = Duration.ofSeconds(90);

  /**
   * Reads the records of every profile beside this one, which blocks and costs one command over
   * SSH. The answer changes when another gateway is started, so it must not be kept for long.
   *
   * @param profileHome the root or a profile's folder, by any spelling or link
   */
  public static GatewayHome find(Site profileHome) throws IOException {
    ProfileFolders folders = ProfileFolders.around(profileHome);
    String profile = folders.selected();
    Optional<GatewayRecord> serving = serving(folders.records(), profile);
    Optional<GatewayRecord> sticky =
        folders.record(folders.active()).filter(_ -> profile.equals(ProfileFolders.DEFAULT));
    if (serving.isPresent() || sticky.isPresent()) {
      String owner = serving.or(() -> sticky).orElseThrow().owner();
      return new GatewayHome(folders.site(owner), owner, profile, true);
    }
    Optional<GatewayRecord> shared =
        folders.record(ProfileFolders.DEFAULT).filter(GatewayRecord::onePerHost);
    String owner = shared.map(GatewayRecord::owner).orElse(profile);
    return new GatewayHome(folders.site(owner), owner, profile, shared.isEmpty());
  }

  /** Finds the gateway's home anew at each call. */
  public static Site.Finder finder(Site.Finder profileHome) {
    return () -> find(profileHome.find()).site();
  }

  /** Whether the gateway was started from another profile's home. */
  public boolean isShared() {
    return !owner.equals(profile);
  }

  /**
   * Records outlive their gateway, so the one that was written last counts. If two gateways are at
   * work, the profile's own counts, so that the answer does not change with each heartbeat.
   */
  private static Optional<GatewayRecord> serving(List<GatewayRecord> records, String profile) {
    Optional<GatewayRecord> newest =
        records.stream()
            .filter(it -> it.owner().equals(profile) || it.profiles().contains(profile))
            .max(Comparator.comparing(GatewayRecord::writtenAt));
    return newest.map(
        last ->
            records.stream()
                .filter(it -> it.owner().equals(profile) && !it.ended())
                .filter(it -> it.writtenAt().plus(FRESH).isAfter(last.writtenAt()))
                .findFirst()
                .orElse(last));
  }
}
