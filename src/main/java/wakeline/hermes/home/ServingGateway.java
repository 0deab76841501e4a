package wakeline.hermes.home;

import static wakeline.hermes.home.ProfileFolders.DEFAULT;

import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Which gateway serves a profile, going by the records of every profile beside it.
 *
 * @param folder the home that the gateway was started from, which holds its records and logs
 * @param owner the profile whose home that is, {@code default} for the root
 * @param profile the profile that was asked about
 * @param served false if that gateway is the only one that the profile can have, but has not taken
 *     the profile on
 * @param active the profile that {@code hermes profile use} has chosen, or empty
 */
public record ServingGateway(
    String folder, String owner, String profile, boolean served, String active) {
  /** A record counts as fresh for three heartbeats. */
  private static final Duration FRESH = Duration.ofSeconds(90);

  static ServingGateway among(ProfileFolders folders) {
    String profile = folders.selected();
    // A plain "hermes gateway run" starts the gateway of the active profile.
    Optional<GatewayRecord> serving =
        serving(folders.records(), profile)
            .or(() -> folders.record(folders.active()).filter(_ -> profile.equals(DEFAULT)));
    Optional<GatewayRecord> only = folders.record(DEFAULT).filter(GatewayRecord::onePerHost);
    String owner = serving.or(() -> only).map(GatewayRecord::owner).orElse(profile);
    return new ServingGateway(
        folders.folder(owner),
        owner,
        profile,
        serving.isPresent() || only.isEmpty(),
        folders.active());
  }

  public boolean isShared() {
    return !owner.equals(profile);
  }

  public String profileFolder() {
    String root = owner.equals(DEFAULT) ? folder : folder.replaceFirst("/profiles/[^/]+$", "");
    return ProfileFolders.folder(root, profile);
  }

  /** Returns whether a command that names no profile would act on another home than the root's. */
  public boolean isRootBehindActiveProfile() {
    return owner.equals(DEFAULT) && !active.isEmpty() && !active.equals(DEFAULT);
  }

  /**
   * Returns how to type {@code hermes} on the gateway's machine so that it acts on this gateway.
   */
  public String command() {
    return HermesService.command(folder, commandProfile());
  }

  /** Returns the profile that such a command has to name, or empty. */
  public String commandProfile() {
    return owner.equals(DEFAULT) && !isRootBehindActiveProfile() ? "" : owner;
  }

  /**
   * Records outlive their gateway, so the one that was written last counts. If two gateways are
   * running, the profile's own counts, so that the result does not change with each heartbeat.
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
