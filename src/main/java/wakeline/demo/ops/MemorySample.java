package wakeline.demo.ops;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static wakeline.demo.wire.DemoJson.object;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** This process's and this machine's memory, in KiB. Like Hermes, it samples on Linux only. */
record MemorySample(long resident, long total, long available) {

  static Optional<MemorySample> take() {
    try {
      String machine = Files.readString(Path.of("/proc/meminfo"), ISO_8859_1);
      String own = Files.readString(Path.of("/proc/self/status"), ISO_8859_1);
      return Optional.of(
          new MemorySample(
              field(own, "VmRSS"), field(machine, "MemTotal"), field(machine, "MemAvailable")));
    } catch (IOException notLinux) {
      return Optional.empty();
    }
  }

  ObjectNode forHeartbeat() {
    return object("rss_kib", resident, "mem_total_kib", total, "mem_available_kib", available);
  }

  ObjectNode forStatus() {
    boolean critical = available < 64 * 1024 || available < total * 0.05;
    boolean elevated = available < 128 * 1024 || available < total * 0.15;
    return object("pressure", critical ? "critical" : elevated ? "elevated" : "ok")
        .put("gateway_rss_mb", resident >> 10)
        .put("system_total_mb", total >> 10)
        .put("system_available_mb", available >> 10);
  }

  private static long field(String text, String name) throws IOException {
    Matcher line = Pattern.compile("(?m)^" + name + ":\\s*(\\d+)").matcher(text);
    if (!line.find()) {
      throw new IOException(name + " is not reported");
    }
    return Long.parseLong(line.group(1));
  }
}
