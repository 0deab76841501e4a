package wakeline.health.supervisor;

import java.util.List;

/**
 * How a product's service is told from the others on a machine.
 *
 * @param units what the name of a systemd unit starts with, or else its program is called, as in
 *     {@code hermes}. Such a unit is a gateway if that is followed by just {@code -gateway}, or if
 *     its command has the word.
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
