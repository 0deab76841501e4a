package wakeline.rig;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static wakeline.rig.KurahiConfigFile.JSON;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;

/**
 * Kurahi as its source describes it, on a real loopback port and with a real home. It shares no
 * code with the client. Its lease holds this JVM's own pid, which nothing may ever signal.
 */
public final class SimulatedKurahi implements AutoCloseable {
  static final String VERSION = "2.4.0";
  static final Duration TICK = Duration.ofMillis(200);

  /** Kurahi waits two seconds. */
  private static final Duration RESTART_DELAY = Duration.ofMillis(100);

  /** A way to misbehave, which lasts until it is mended. */
  public enum Fault {
    /** Applies a patch, and drops the socket in place of the reply. */
    LOSES_REPLY,
    /** Drops the socket on a patch, without applying it. */
    LOSES_PATCH,
    /** Another writer changes the file just before the next patch is looked at. */
    RACED,
    STAYS_DOWN,
    RATE_LIMITED,
    SPEAKS_PROTOCOL_4,
    CREDENTIALS_EXPIRED,
    LEASE_LOST
  }

  /** A request, as it came. */
  public record Call(String method, JsonNode params) {}

  private final Path home;
  private final ReservedPort port = new ReservedPort(InetAddress.ofLiteral("127.0.0.1"));
  private final String token = UUID.randomUUID().toString();
  private final KurahiConfigFile config;
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private final Set<ServerConnection> ends = ConcurrentHashMap.newKeySet();
  private final Map<ServerConnection, KurahiSession> sessions = new ConcurrentHashMap<>();
  private final Set<Fault> faults = ConcurrentHashMap.newKeySet();
  private final List<Call> calls = new CopyOnWriteArrayList<>();
  private final List<Instant> boots = new CopyOnWriteArrayList<>();
  private volatile CompletableFuture<Boolean> thawed = CompletableFuture.completedFuture(true);
  private CompletableFuture<?> accepting = CompletableFuture.completedFuture(true);
  private ServerSocket listener = new ServerSocket();

  /** Starts it, with whatever {@code kolo.json} the home holds. */
  public SimulatedKurahi(Path home) throws IOException {
    this.home = home;
    config = new KurahiConfigFile(configFile());
    Files.createDirectories(home.resolve("run"));
    Files.createDirectories(home.resolve("secrets"));
    Files.writeString(home.resolve("secrets/gateway.token"), token + "\n");
    start();
    var _ =
        timer.scheduleWithFixedDelay(this::tick, TICK.toMillis(), TICK.toMillis(), MILLISECONDS);
  }

  public URI url() {
    return port.url();
  }

  public String token() {
    return token;
  }

  public Path configFile() {
    return home.resolve("kolo.json");
  }

  public Path lease() {
    return home.resolve("run/gateway.lock");
  }

  /** The watchdog plugin's entry in the file. */
  public JsonNode entry() throws IOException {
    return config.at("/plugins/entries/health-watchdog");
  }

  public List<Call> calls(String method) {
    return calls.stream().filter(call -> call.method().equals(method)).toList();
  }

  public int boots() {
    return boots.size();
  }

  public void injectFault(Fault fault) {
    faults.add(fault);
  }

  public void clearFault() {
    faults.clear();
  }

  public synchronized void start() throws IOException {
    stopListening();
    var fresh = new ServerSocket();
    listener = fresh;
    boots.add(Instant.now());
    writeLease(ProcessHandle.current().pid());
    fresh.setReuseAddress(true);
    fresh.bind(port.address());
    accepting = CompletableFuture.runAsync(() -> accept(fresh), Thread.ofVirtual()::start);
  }

  /** As on SIGTERM. */
  public synchronized void stop() throws IOException {
    shutDown(
        JSON.createObjectNode().put("reason", "gateway stopping").putNull("restartExpectedMs"));
  }

  /** As on SIGKILL: no word to the clients, and the lease stays, naming a process that is gone. */
  public synchronized void kill() throws IOException, InterruptedException {
    stopListening();
    ends.forEach(ServerConnection::drop);
    Process gone =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-fullversion")
            .start();
    gone.waitFor();
    writeLease(gone.pid());
  }

  /** As on an uncaught error: a record is written, and the exit hook removes the lease. */
  public synchronized void crash(String message) throws IOException {
    stopListening();
    ends.forEach(ServerConnection::drop);
    String now = Instant.now().toString();
    ObjectNode record =
        JSON.createObjectNode().put("type", "uncaughtException").put("message", message);
    Files.createDirectories(home.resolve("logs"));
    Files.writeString(
        home.resolve("logs/crash-%s-7.json".formatted(now.replaceAll("[:.]", "-"))),
        record.put("pid", 7).put("timestamp", now).toPrettyString());
    Files.delete(lease());
  }

  /** The port still accepts, nothing answers, and the lease has gone untouched for this long. */
  public synchronized void freeze(Duration since) throws IOException {
    thawed = new CompletableFuture<>();
    Files.setLastModifiedTime(lease(), FileTime.from(Instant.now().minus(since)));
  }

  @Override
  public synchronized void close() throws IOException {
    timer.shutdownNow();
    stopListening();
    ends.forEach(ServerConnection::drop);
    thawed.complete(true);
    port.close();
  }

  KurahiConfigFile config() {
    return config;
  }

  int protocol() {
    return faults.contains(Fault.SPEAKS_PROTOCOL_4) ? 4 : 3;
  }

  boolean isRateLimited() {
    return faults.contains(Fault.RATE_LIMITED);
  }

  void awaitThaw() {
    thawed.join();
  }

  void recordCall(String method, JsonNode params) {
    calls.add(new Call(method, params));
  }

  JsonNode patch(JsonNode params, ServerConnection from) throws IOException, KurahiSession.Refusal {
    if (faults.contains(Fault.LOSES_PATCH)) {
      throw new IOException("the patch was lost");
    }
    if (faults.remove(Fault.RACED)) {
      Files.writeString(configFile(), Files.readString(configFile()) + "\n");
    }
    ObjectNode answer =
        JSON.createObjectNode().put("ok", true).put("path", configFile().toString());
    answer.set("config", config.patch(params));
    answer.putObject("restart").put("ok", true).put("delayMs", RESTART_DELAY.toMillis());
    if (faults.contains(Fault.LOSES_REPLY)) {
      from.drop();
    }
    var _ = timer.schedule(this::restart, RESTART_DELAY.toMillis(), MILLISECONDS);
    return answer;
  }

  JsonNode plugins() throws IOException {
    boolean enabled =
        config.at("/plugins/enabled").asBoolean(true) && entry().path("enabled").asBoolean(true);
    ObjectNode answer = JSON.createObjectNode().put("ok", true);
    ObjectNode plugin = answer.putArray("plugins").addObject().put("id", "health-watchdog");
    plugin
        .put("enabled", enabled)
        .put("status", enabled ? "loaded" : "disabled")
        .put("quarantined", false);
    if (!enabled) {
      plugin.put(
          "error",
          entry().path("enabled").asBoolean(true) ? "plugins disabled" : "disabled in config");
    }
    return answer;
  }

  JsonNode log() {
    ObjectNode answer = JSON.createObjectNode();
    var lines = answer.putArray("lines");
    for (String message :
        List.of("listening on " + url(), "[health-watchdog] watching lease + port")) {
      ObjectNode line = JSON.createObjectNode().put("0", message);
      line.putObject("_meta").put("date", boots.getLast().toString()).put("logLevelName", "INFO");
      lines.add(line.toString());
    }
    return answer;
  }

  private synchronized boolean restart() throws IOException {
    shutDown(
        JSON.createObjectNode().put("reason", "gateway restarting").put("restartExpectedMs", 1500));
    if (!faults.contains(Fault.STAYS_DOWN) && !timer.isShutdown()) {
      start();
    }
    return true;
  }

  /** The port is free, and refuses, only once the thread in accept has let go of it. */
  private void stopListening() throws IOException {
    listener.close();
    accepting.join();
  }

  private void shutDown(JsonNode notice) throws IOException {
    stopListening();
    sessions.values().forEach(session -> session.broadcast("shutdown", notice));
    sessions.keySet().forEach(end -> end.close(1012));
    ends.forEach(ServerConnection::drop);
    Files.deleteIfExists(lease());
  }

  private synchronized void tick() {
    if (thawed.isDone() && !listener.isClosed()) {
      JsonNode now = JSON.createObjectNode().put("ts", Instant.now().toEpochMilli());
      sessions.values().forEach(session -> session.broadcast("tick", now));
    }
  }

  private void writeLease(long pid) throws IOException {
    ObjectNode lease = JSON.createObjectNode().put("pid", pid).put("port", url().getPort());
    lease.put("startedAt", boots.getLast().toEpochMilli()).put("hostname", hostname());
    Files.writeString(
        lease(), lease.put("leaseId", "lease-" + boots.size()).put("version", VERSION) + "\n");
  }

  private static String hostname() throws IOException {
    Path name = Path.of("/proc/sys/kernel/hostname");
    return Files.exists(name) ? Files.readString(name).strip() : "box";
  }

  private void accept(ServerSocket from) {
    try {
      while (true) {
        var end = new ServerConnection(from.accept());
        ends.add(end);
        Thread.ofVirtual().start(() -> serve(end, from));
      }
    } catch (IOException e) {
      if (!from.isClosed()) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private void serve(ServerConnection end, ServerSocket from) {
    try {
      ServerConnection.Request request = end.readRequest();
      awaitThaw();
      if (from.isClosed()) {
        return;
      }
      if (request.headers().containsKey("Sec-WebSocket-Key")) {
        var session = new KurahiSession(this, end);
        sessions.put(end, session);
        end.acceptUpgrade(request);
        session.serve();
      } else if (request.method().equals("GET") && request.path().equals("/health")) {
        boolean owner = ("Bearer " + token).equals(request.headers().get("Authorization"));
        end.respond(
            faults.contains(Fault.CREDENTIALS_EXPIRED) ? 503 : 200, health(owner).toString());
      } else {
        end.respond(404, "Not Found");
      }
    } catch (IOException left) {
      // The client has gone, or a fault has dropped it.
    } finally {
      end.drop();
      ends.remove(end);
      sessions.remove(end);
    }
  }

  private JsonNode health(boolean inFull) {
    boolean expired = faults.contains(Fault.CREDENTIALS_EXPIRED);
    boolean held = !faults.contains(Fault.LEASE_LOST);
    ObjectNode health =
        JSON.createObjectNode()
            .put("status", expired ? "unhealthy" : "healthy")
            .put("version", VERSION);
    health.put("uptime", Duration.between(boots.getFirst(), Instant.now()).toMillis() / 1000.0);
    if (inFull) {
      health
          .put("readiness", expired || !held ? "process_up" : "gateway_ready")
          .put("integrity", "ok");
      health
          .put("timestamp", Instant.now().toString())
          .put("startedAt", boots.getLast().toString());
      health.put("pid", ProcessHandle.current().pid()).putObject("lease").put("held", held);
      health.putObject("memory").put("rss", 200 << 20).put("heapUsed", 90 << 20);
      health.putObject("auth").put("status", expired ? "expired" : "ok");
      health.putObject("sessions").put("active", 0).put("total", 3);
    }
    return health;
  }
}
