package wakeline.hermes.health;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import java.util.OptionalLong;

/** A heartbeat's sample of memory, in MiB. The thresholds are Hermes's. */
record Memory(OptionalLong gateway, long available, long total) {

  static Optional<Memory> inFile(JsonNode mem) {
    return of(mem, "rss_kib", "mem_available_kib", "mem_total_kib", 1024);
  }

  static Optional<Memory> inStatus(JsonNode memory) {
    return of(memory, "gateway_rss_mb", "system_available_mb", "system_total_mb", 1);
  }

  private static Optional<Memory> of(
      JsonNode node, String gateway, String available, String total, int perMib) {
    OptionalLong own = Fields.count(node, gateway).stream().map(it -> it / perMib).findFirst();
    long all = Fields.count(node, total).orElse(0) / perMib;
    return Fields.count(node, available).stream()
        .mapToObj(free -> new Memory(own, free / perMib, all))
        .findFirst();
  }

  boolean isCritical() {
    return available < 64 || available < total * 0.05;
  }

  boolean isLow() {
    return available < 128 || available < total * 0.15;
  }

  String sentence() {
    String machine =
        "%d MiB%s available".formatted(available, total > 0 ? " of " + total + " MiB" : "");
    return gateway.isPresent()
        ? "%d MiB used by the gateway, and %s.".formatted(gateway.getAsLong(), machine)
        : machine + ".";
  }
}
