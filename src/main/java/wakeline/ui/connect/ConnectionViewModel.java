package wakeline.ui.connect;

import static wakeline.ui.kit.Widgets.isPresent;

import java.io.IOException;
import java.net.URI;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import wakeline.connection.ConnectionManager;
import wakeline.connection.ConnectionManager.Result;
import wakeline.connection.saved.Products;
import wakeline.connection.setup.ConnectionInput;
import wakeline.connection.setup.ConnectionSetup;
import wakeline.connection.setup.ConnectionTrial;
import wakeline.desktop.Browser;
import wakeline.desktop.Versions;
import wakeline.gateway.Endpoint;
import wakeline.gateway.LocalDetection;
import wakeline.gateway.SavedConnection;
import wakeline.io.Errors;
import wakeline.link.diagnosis.FeatureReport;
import wakeline.link.diagnosis.TestStep;
import wakeline.loop.BlockingExecutor;
import wakeline.net.ConnectFailureException;
import wakeline.net.GatewayAddress;
import wakeline.ui.kit.Notice;

/**
 * Tests, saves and removes a connection. One slow job runs at a time, and the user can cancel it.
 */
final class ConnectionViewModel {
  private static final Notice CONFIRM_REMOVAL =
      Notice.warn(
          "Press Remove again to forget this connection, its secrets and its drafts. Its chats stay on the gateway.");

  /** One line of a test's report. */
  record EndpointStep(Endpoint endpoint, TestStep step) {}

  /** Asks whether one address may use plain http on the internet, and holds the job to resume. */
  record PlainHttpQuestion(GatewayAddress address, String reason, Runnable proceed) {}

  /** Blocking work. What it gives to {@code ui} runs on the FX thread, unless it was cancelled. */
  private interface Job {
    void run(ConnectionInput input, Executor ui) throws IOException;
  }

  final ConnectionDraft draft = new ConnectionDraft();

  private final ConnectionManager connectionManager;
  private final ConnectionSetup setup;
  private final Executor background;
  private final Executor fxThread;
  private final ObjectProperty<@Nullable Notice> notice = new SimpleObjectProperty<>();
  private final ObjectProperty<@Nullable FutureTask<Void>> job = new SimpleObjectProperty<>();
  private final ObjectProperty<@Nullable String> untrustedFingerprint =
      new SimpleObjectProperty<>();
  private final ObjectProperty<@Nullable URI> signInPage = new SimpleObjectProperty<>();
  private final ObjectProperty<LocalDetection> localGateway =
      new SimpleObjectProperty<>(LocalDetection.NOTHING);
  private final ObjectProperty<@Nullable PlainHttpQuestion> question = new SimpleObjectProperty<>();
  private final ObjectProperty<String> featureReport = new SimpleObjectProperty<>("");
  private final BooleanProperty keychain = new SimpleBooleanProperty(true);
  private final ObservableList<EndpointStep> testSteps = FXCollections.observableArrayList();

  /** Each job has a number, so that the late updates of a cancelled one are dropped. */
  private long jobNumber;

  ConnectionViewModel(ConnectionManager connectionManager, Executor background, Executor fxThread) {
    this.connectionManager = connectionManager;
    this.setup = connectionManager.setup();
    this.background = background;
    this.fxThread = fxThread;
    draft.load(null);
    draft.addresses.subscribe(() -> question.set(null));
  }

  ObservableValue<@Nullable Notice> notice() {
    return notice;
  }

  ObservableValue<Boolean> busy() {
    return isPresent(job);
  }

  /** Returns the fingerprint of an untrusted certificate, which the user may accept. */
  ObservableValue<@Nullable String> untrustedFingerprint() {
    return untrustedFingerprint;
  }

  ObservableValue<@Nullable PlainHttpQuestion> question() {
    return question;
  }

  /** Returns the page that the browser should show while a sign-in waits for it. */
  ObservableValue<@Nullable URI> signInPage() {
    return signInPage;
  }

  ObservableValue<LocalDetection> localGateway() {
    return localGateway;
  }

  ObservableValue<Boolean> hasKeychain() {
    return keychain;
  }

  ObservableList<EndpointStep> testSteps() {
    return testSteps;
  }

  /** Returns an empty text until a check has finished. */
  ObservableValue<String> featureReport() {
    return featureReport;
  }

  /**
   * Looks for a keychain and a local gateway. This runs programs, so it waits until the form shows.
   */
  void detectEnvironment() {
    background.execute(
        () -> {
          boolean available = setup.hasKeychain();
          fxThread.execute(() -> keychain.set(available));
          LocalDetection found = setup.detectLocalGateway();
          fxThread.execute(() -> localGateway.set(found));
        });
  }

  void edit(@Nullable SavedConnection saved) {
    cancel();
    draft.load(saved);
    if (saved != null) {
      Executor ui = untilCancelled();
      Consumer<PlainHttpQuestion> ask = it -> ui.execute(() -> question.set(it));
      background.execute(() -> questionAbout(saved, this::connect).ifPresent(ask));
    }
  }

  void allowPlainHttp() {
    PlainHttpQuestion answered = question.get();
    if (answered != null) {
      draft.plainHttp.add(answered.address().hostAndPort());
      answered.proceed().run();
    }
  }

  void connect() {
    start(
        "Connecting…",
        this::connect,
        (input, ui) -> {
          ConnectionTrial ready = setup.prepare(input, page -> browse(page, ui));
          ui.execute(() -> connectionManager.save(ready, this::report));
        });
  }

  /** Opens the saved connection to this computer, or else a new one. */
  void useThisComputer() {
    var here = SavedConnection.to(new Endpoint.ThisComputer(), Products.DEFAULT);
    connectionManager.open(
        connectionManager.state().get().saved().stream()
            .filter(saved -> saved.product().equals(here.product()))
            .filter(
                saved -> saved.endpoints().equals(here.endpoints()) && saved.profile().isEmpty())
            .findFirst()
            .orElse(here),
        this::report);
  }

  void test() {
    start(
        "Testing…",
        this::test,
        (input, ui) -> {
          boolean works = setup.test(input, page -> browse(page, ui), stepListener(ui));
          var passed = Notice.good("The gateway answers, and accepts the sign-in.");
          ui.execute(works ? () -> notice.set(passed) : this::testFailed);
        });
  }

  void checkFeatures() {
    start(
        "Checking the gateway's features…",
        this::checkFeatures,
        (input, ui) -> {
          Optional<FeatureReport> report =
              setup.checkFeatures(input, page -> browse(page, ui), stepListener(ui));
          ui.execute(() -> report.ifPresentOrElse(this::showFeatureReport, this::testFailed));
        });
  }

  private void showFeatureReport(FeatureReport report) {
    testSteps.clear();
    featureReport.set(report.text(Versions.appAndSystem()));
    notice.set(
        report.hasFailure()
            ? Notice.warn("Some features do not work on this gateway. Please report them.")
            : Notice.good("No feature that could be tried has failed."));
  }

  private void testFailed() {
    notice.set(Notice.bad(testSteps.getLast().step().message()));
  }

  void trustFingerprint() {
    draft.pin.set(untrustedFingerprint.get());
    test();
  }

  void cancel() {
    FutureTask<Void> running = job.get();
    if (running != null) {
      running.cancel(true);
    }
    jobNumber++;
    job.set(null);
    notice.set(null);
    untrustedFingerprint.set(null);
    featureReport.set("");
    question.set(null);
    signInPage.set(null);
    testSteps.clear();
  }

  void tryDemo() {
    connectionManager.openDemo(this::report);
  }

  void setPaused(boolean paused) {
    SavedConnection saved = draft.original().getValue();
    if (saved != null) {
      connectionManager.setPaused(saved.id(), paused, this::report);
    }
  }

  void signOut() {
    SavedConnection saved = draft.original().getValue();
    if (saved != null) {
      connectionManager.signOut(saved, this::report);
    }
  }

  /** The first call only warns of what would be removed. */
  void remove() {
    SavedConnection saved = draft.original().getValue();
    if (saved != null && CONFIRM_REMOVAL.equals(notice.get())) {
      connectionManager.remove(saved, this::report);
    } else {
      notice.set(CONFIRM_REMOVAL);
    }
  }

  private void start(String progressText, Runnable retry, Job work) {
    cancel();
    Supplier<ConnectionInput> input;
    try {
      input = draft.input();
    } catch (IllegalArgumentException e) {
      notice.set(Notice.bad(Errors.message(e)));
      return;
    }
    Executor ui = untilCancelled();
    FutureTask<Void> task = BlockingExecutor.interruptible(() -> run(work, input, retry, ui));
    notice.set(Notice.info(progressText));
    job.set(task);
    background.execute(task);
  }

  private Executor untilCancelled() {
    long number = jobNumber;
    return update ->
        fxThread.execute(
            () -> {
              if (jobNumber == number) {
                update.run();
              }
            });
  }

  private static Optional<PlainHttpQuestion> questionAbout(
      SavedConnection connection, Runnable proceed) {
    return connection.plainHttpRefusals().entrySet().stream()
        .findFirst()
        .map(it -> new PlainHttpQuestion(it.getKey(), it.getValue().message(), proceed));
  }

  private void run(Job work, Supplier<ConnectionInput> typed, Runnable retry, Executor ui) {
    try {
      ConnectionInput input = typed.get();
      Optional<PlainHttpQuestion> open = questionAbout(input.connection(), retry);
      if (open.isEmpty()) {
        work.run(input, ui);
      } else {
        ui.execute(
            () -> {
              notice.set(null);
              question.set(open.get());
            });
      }
    } catch (IOException e) {
      ui.execute(() -> showFailure(e));
    } catch (RuntimeException e) {
      LoggerFactory.getLogger(ConnectionViewModel.class).error("Setting up a connection failed", e);
      ui.execute(() -> notice.set(Notice.bad("Something went wrong. The log has details.")));
    } finally {
      ui.execute(
          () -> {
            job.set(null);
            signInPage.set(null);
          });
    }
  }

  private BiConsumer<Endpoint, TestStep> stepListener(Executor ui) {
    return (endpoint, step) -> ui.execute(() -> addTestStep(endpoint, step));
  }

  private void addTestStep(Endpoint endpoint, TestStep step) {
    testSteps.add(new EndpointStep(endpoint, step));
    step.fingerprint().ifPresent(untrustedFingerprint::set);
  }

  private void showFailure(IOException failure) {
    notice.set(Notice.bad(Errors.message(failure)));
    if (failure instanceof ConnectFailureException connect) {
      connect.failure().fingerprint().ifPresent(untrustedFingerprint::set);
    }
  }

  private void browse(URI page, Executor ui) {
    String message =
        openedInBrowser(page)
            ? "Finish signing in in your browser."
            : "No browser could be opened. Copy the link into one.";
    ui.execute(
        () -> {
          signInPage.set(page);
          notice.set(Notice.info(message));
        });
  }

  private static boolean openedInBrowser(URI page) {
    try {
      Browser.open(page);
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  private void report(Result result) {
    Notice failure = result instanceof Result.Failed(String message) ? Notice.bad(message) : null;
    fxThread.execute(() -> notice.set(failure));
  }
}
