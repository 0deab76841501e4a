package wakeline.health.supervisor;

import java.util.List;

/**
 * The names by which a product's service is recognised.
 *
 * @param units prefixes of a systemd unit's name or of its program, such as {@code hermes}. Such a
 *     unit is a gateway if it is called {@code PREFIX-gateway}, or if its command has the word
 *     {@code gateway}.
 * @param labels what the label of a launchd job starts with
 * @param homeVariable the environment variable that names the home
 * @param defaultHome the home where that is not set, relative to the user's own
 */
public record ServiceNames(
    List<String> units, List<String> labels, String homeVariable, String defaultHome) {
  public ServiceNames {
    units = List.copyOf(units);
    labels = List.copyOf(labels);
  }
}
