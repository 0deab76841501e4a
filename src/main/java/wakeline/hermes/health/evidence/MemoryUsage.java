package wakeline.hermes.health.evidence;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import java.util.OptionalLong;

/** A heartbeat's sample of memory, in MiB. The thresholds are Hermes's. */
public record MemoryUsage(OptionalLong gateway, long available, long total) {

  static Optional<MemoryUsage> inFile(JsonNode mem) {
    return of(mem, "rss_kib", "mem_available_kib", "mem_total_kib", 1024);
  }

  static Optional<MemoryUsage> inStatus(JsonNode memory) {
    return of(memory, "gateway_rss_mb", "system_available_mb", "system_total_mb", 1);
  }

  private static Optional<MemoryUsage> of(
      JsonNode node, String gateway, String available, String total, int perMib) {
    OptionalLong own =
        RecordFields.count(node, gateway).stream().map(it -> it / perMib).findFirst();
    long all = RecordFields.count(node, total).orElse(0) / perMib;
    return RecordFields.count(node, available).stream()
        .mapToObj(free -> new MemoryUsage(own, free / perMib, all))
        .findFirst();
  }

  public boolean isCritical() {
    return available < 64 || available < total * 0.05;
  }

  public boolean isLow() {
    return available < 128 || available < total * 0.15;
  }

  public String message() {
    String machine =
        "%d MiB%s available".formatted(available, total > 0 ? " of " + total + " MiB" : "");
    return gateway.isPresent()
        ? "%d MiB used by the gateway service, and %s.".formatted(gateway.getAsLong(), machine)
        : machine + ".";
  }
}
