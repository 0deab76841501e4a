package wakeline.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import wakeline.loop.FakeLoop;

/** A simulated Hermes: its database, its settings, and whichever process is serving them. */
final class Gateway {
  /** The two generations of {@code hermes serve}. */
  enum Dialect {
    OLD,
    STANDALONE
  }

  /** A command that was let run, and the socket that said yes. */
  record Consent(String command, Wire wire) {}

  final Dialect dialect;
  final List<StoredChat> chats = new ArrayList<>();
  final List<Consent> consents = new ArrayList<>();

  /** Told of each {@code prompt.submit} that is taken. */
  Consumer<JsonNode> onAdmit = _ -> {};

  int replayed = 512;
  boolean rerunsAfterCrash = true;
  boolean interruptsOrphans;

  private final FakeLoop time;
  private final RandomGenerator random;
  private GatewayProcess process;
  private int names;

  Gateway(FakeLoop time, RandomGenerator random, Dialect dialect) {
    this.time = time;
    this.random = random;
    this.dialect = dialect;
    start();
  }

  void start() {
    process = new GatewayProcess(this, new ProcessLoop(time));
  }

  GatewayProcess process() {
    return process;
  }

  boolean isUp() {
    return process.loop().isAlive();
  }

  boolean isOld() {
    return dialect == Dialect.OLD;
  }

  Optional<StoredChat> find(String anyId) {
    return chats.stream().filter(chat -> chat.ids.contains(anyId)).findFirst();
  }

  List<Run> runs() {
    return chats.stream().flatMap(chat -> chat.runs.stream()).toList();
  }

  String newName(String prefix) {
    return prefix + ++names;
  }

  /** How long another of Hermes's threads takes, so that events and replies pass each other. */
  Duration moment() {
    return Duration.ofMillis(random.nextBoolean() ? 0 : random.nextInt(60));
  }
}
