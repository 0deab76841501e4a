package wakeline.rig;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.InetAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * A real {@code hermes serve} with a throwaway home, an empty environment and a {@link ModelStub},
 * able to reach loopback only. Tests get a shared one from {@link RealHermesExtension}.
 */
public final class RealHermes implements AutoCloseable {
  /** Who can sign in to a Hermes from {@link #launchWithPassword}. */
  public static final String USER = "tester";

  private static final Duration TIMEOUT = Duration.ofMinutes(2);
  private static final InetAddress LOOPBACK = InetAddress.ofLiteral("127.0.0.1");
  private static final String LONG_CHAT_SETTINGS =
      """
      compression:
        enabled: false
      sessions:
        max_resume_messages: 0
      """;

  private final HermesInstall install;
  private final Path root;
  private final String token = UUID.randomUUID().toString();
  private final ReservedPort port = new ReservedPort(LOOPBACK);
  private final ReservedPort closedProxy = new ReservedPort(LOOPBACK);
  private final ModelStub model;
  private final boolean namespaced;
  private final Map<String, String> signIn = new HashMap<>();
  private Process launcher;
  private boolean frozen;
  private int starts;

  private RealHermes(HermesInstall install) throws IOException, InterruptedException {
    this.install = install;
    root = Files.createTempDirectory("wakeline-hermes").toRealPath();
    Files.createDirectories(home());
    Files.writeString(root.resolve("launcher.py"), resource("launcher.py"));
    namespaced = launcher("probe").redirectError(Redirect.DISCARD).start().waitFor() == 0;
    if (!namespaced) {
      System.err.println("No namespaces here: only a closed proxy keeps Hermes off the network.");
    }
    model = ModelStub.start(home());
    restoreConfig();
  }

  /**
   * Installs Hermes if need be, and returns once a new instance accepts connections. Without Python
   * it aborts the calling test, or fails it when {@code CI=true}.
   */
  public static RealHermes launch() throws IOException, InterruptedException {
    return started(new RealHermes(HermesInstall.find()));
  }

  /**
   * As {@link #launch}, but gated: it refuses the token, and wants {@link #USER} and {@link
   * #password}. A restart voids every session.
   */
  public static RealHermes launchWithPassword() throws IOException, InterruptedException {
    var hermes = new RealHermes(HermesInstall.find());
    hermes.signIn.put("HERMES_DASHBOARD_BASIC_AUTH_USERNAME", USER);
    hermes.signIn.put("HERMES_DASHBOARD_BASIC_AUTH_PASSWORD", hermes.password());
    // Any bind but Hermes's three names for loopback is gated. In capitals, localhost is not one of
    // them, and keeps a Hermes with no namespace of its own off the network.
    hermes.signIn.put("BIND_HOST", hermes.namespaced ? "0.0.0.0" : "LOCALHOST");
    return started(hermes);
  }

  private static RealHermes started(RealHermes hermes) {
    try {
      hermes.start();
      return hermes;
    } catch (RuntimeException e) {
      hermes.close();
      throw e;
    }
  }

  /** The gateway's {@code http} address, which stays the same across restarts. */
  public URI url() {
    return port.url();
  }

  public String token() {
    return token;
  }

  public String password() {
    return "pass " + token;
  }

  /** {@code HERMES_HOME}, the folder that holds {@code config.yaml}. */
  public Path home() {
    return root.resolve("hermes");
  }

  public ModelStub model() {
    return model;
  }

  /**
   * Stores a chat of that many rows, an even number, and returns its id. Each prompt and reply
   * starts with {@code Message N:}, where N is its row's position from 1, and every fifth turn runs
   * a tool. Until {@link #restoreConfig}, Hermes compresses no chat and resumes one of any length.
   */
  public String seedChat(int messages) throws IOException, InterruptedException {
    return seedChats(1, messages).getFirst();
  }

  /** Stores several chats as {@link #seedChat} does, and returns their ids, oldest first. */
  public List<String> seedChats(int chats, int messages) throws IOException, InterruptedException {
    return seedChats(chats, messages, "tui", "");
  }

  /** With a prefix, each id is that and six digits from zero, and the chats are an hour apart. */
  public List<String> seedChats(int chats, int messages, String source, String prefix)
      throws IOException, InterruptedException {
    if (messages < 2 || messages % 2 != 0) {
      throw new IllegalArgumentException("A chat of whole turns cannot have " + messages + " rows");
    }
    Path config = home().resolve("config.yaml");
    synchronized (this) {
      if (!Files.readString(config).contains(LONG_CHAT_SETTINGS)) {
        Files.writeString(config, LONG_CHAT_SETTINGS, StandardOpenOption.APPEND);
      }
    }
    String python = install.executable().resolveSibling("python").toString();
    List<String> argv =
        List.of(python, "-I", "-c", resource("seed.py"), "" + chats, "" + messages, source, prefix);
    ProcessBuilder command = namespaced ? inside(argv) : isolate(new ProcessBuilder(argv));
    Process seeder = command.redirectError(Redirect.appendTo(log().toFile())).start();
    try (var output = seeder.inputReader()) {
      List<String> ids = output.readAllLines();
      if (seeder.waitFor() != 0) {
        throw new IOException("The chats were not stored:\n" + Files.readString(log()));
      }
      return ids;
    }
  }

  /** Starts Hermes on the same port and home, unless it is running, and waits until it listens. */
  public synchronized void start() {
    if (launcher != null && launcher.isAlive()) {
      return;
    }
    try {
      launcher =
          launcher(
                  namespaced ? "namespaces" : "host",
                  String.valueOf(url().getPort()),
                  String.valueOf(model.url().getPort()),
                  install.executable().toString())
              .start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    starts++;
    frozen = false;
    expect("ready");
  }

  /** Ends Hermes as {@code kill -9} does. On return its port refuses connections. */
  public synchronized void kill() {
    if (launcher == null) {
      return;
    }
    try {
      launcher.getOutputStream().close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    launcher.onExit().orTimeout(TIMEOUT.toSeconds(), TimeUnit.SECONDS).join();
    frozen = false;
  }

  /** Stops Hermes with SIGSTOP: its sockets stay open and new ones connect, but nothing answers. */
  public synchronized void freeze() {
    if (!frozen) {
      command("freeze", "frozen");
      frozen = true;
    }
  }

  public synchronized void thaw() {
    if (frozen) {
      command("thaw", "thawed");
      frozen = false;
    }
  }

  @Override
  public synchronized void close() {
    try (model;
        port;
        closedProxy) {
      kill();
      TestFolders.delete(root);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  boolean namespaced() {
    return namespaced;
  }

  /** Hermes, its children and, with namespaces, the processes that hold those open. */
  synchronized List<ProcessHandle> processes() {
    return launcher.descendants().toList();
  }

  /** A command in the running server's namespaces and environment, with hermes on its PATH. */
  synchronized ProcessBuilder inside(List<String> argv) {
    // The launcher's child is unshare, whose child is the namespace's first process.
    long first = launcher.children().flatMap(ProcessHandle::children).findAny().orElseThrow().pid();
    var builder = new ProcessBuilder("nsenter", "-t", "" + first, "-U", "-n", "-p", "-m");
    builder.command().addAll(List.of("--preserve-credentials", "--wd=" + root));
    builder.command().addAll(argv);
    isolate(builder).environment().put("PATH", install.executable().getParent() + ":/usr/bin:/bin");
    return builder;
  }

  public void restoreConfig() throws IOException {
    Files.writeString(
        home().resolve("config.yaml"),
        resource("config.yaml").replace("MODEL_URL", model.url().toString()));
  }

  private ProcessBuilder launcher(String... arguments) {
    var builder = new ProcessBuilder(install.python(), "-I", root + "/launcher.py");
    builder.command().addAll(List.of(arguments));
    return isolate(builder).redirectError(Redirect.appendTo(log().toFile()));
  }

  private ProcessBuilder isolate(ProcessBuilder builder) {
    Map<String, String> environment = builder.environment();
    environment.clear();
    environment.put("PATH", "/usr/bin:/bin");
    environment.put("LANG", "C.UTF-8");
    environment.put("HOME", root.toString());
    environment.put("HERMES_HOME", home().toString());
    environment.put("HERMES_DASHBOARD_SESSION_TOKEN", token);
    environment.put("AWS_EC2_METADATA_DISABLED", "true");
    environment.put("EARLIER_STARTS", String.valueOf(starts));
    environment.putAll(signIn);
    if (!namespaced) {
      environment.put("HTTP_PROXY", closedProxy.url().toString());
      environment.put("HTTPS_PROXY", closedProxy.url().toString());
      environment.put("NO_PROXY", "127.0.0.1,localhost");
    }
    return builder.directory(root.toFile());
  }

  private void command(String command, String confirmation) {
    if (!launcher.isAlive()) {
      throw new IllegalStateException("Hermes is not running, so it cannot " + command);
    }
    try {
      launcher.getOutputStream().write((command + "\n").getBytes(UTF_8));
      launcher.getOutputStream().flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    expect(confirmation);
  }

  private void expect(String state) {
    // A pipe has no read deadline, so a launcher that hangs is ended to close it.
    Process watched = launcher;
    var overdue =
        new CompletableFuture<Boolean>()
            .completeOnTimeout(true, TIMEOUT.toSeconds(), TimeUnit.SECONDS);
    var _ =
        overdue.thenRun(
            () -> {
              watched.descendants().forEach(ProcessHandle::destroyForcibly);
              watched.destroyForcibly();
            });
    try {
      if (!state.equals(watched.inputReader().readLine())) {
        throw new IllegalStateException(
            "Hermes never became " + state + ". It wrote:\n" + Files.readString(log()));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      overdue.cancel(false);
    }
  }

  private Path log() {
    return root.resolve("serve.log");
  }

  private static String resource(String name) throws IOException {
    try (var in = RealHermes.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  /** Runs a Hermes behind a {@link FaultRelay}, and breaks either on commands from stdin. */
  public static void main(String[] args) throws IOException, InterruptedException {
    RealHermes hermes = launch();
    Runtime.getRuntime().addShutdownHook(new Thread(hermes::close));
    try (hermes;
        var relay = FaultRelay.start(hermes.url())) {
      String help = "commands: cut, reset, kill, start, freeze, thaw";
      IO.println("url=" + relay.url());
      IO.println("token=" + hermes.token());
      IO.println("home=" + hermes.home());
      IO.println(help);
      Map<String, Runnable> commands =
          Map.of(
              "cut", relay::cut,
              "reset", relay::reset,
              "kill", hermes::kill,
              "start", hermes::start,
              "freeze", hermes::freeze,
              "thaw", hermes::thaw);
      for (String line = IO.readln(); line != null; line = IO.readln()) {
        Runnable command = commands.get(line.strip());
        try {
          if (command != null) {
            command.run();
          }
          IO.println(command == null ? help : "done: " + line.strip());
        } catch (IllegalStateException e) {
          IO.println(e.getMessage());
        }
      }
    }
  }
}
