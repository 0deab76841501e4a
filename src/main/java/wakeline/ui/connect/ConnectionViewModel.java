package wakeline.ui.connect;

import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.function.Function;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;
import wakeline.connection.ConnectionManager;
import wakeline.connection.setup.ConnectionInput;
import wakeline.connection.setup.ConnectionSetup;
import wakeline.connection.setup.ConnectionTrial;
import wakeline.desktop.Versions;
import wakeline.gateway.Endpoint;
import wakeline.gateway.GatewayProduct;
import wakeline.gateway.SavedConnection;
import wakeline.gateway.SecuritySettings;
import wakeline.link.diagnosis.FeatureReport;
import wakeline.link.diagnosis.TestStep;
import wakeline.ui.kit.Notice;

/** Tests, saves and removes a connection. It can be saved while its gateway is out of reach. */
final class ConnectionViewModel {
  private static final Notice CONFIRM_REMOVAL =
      Notice.warn(
          "Press Remove again to forget this connection, its secrets and its drafts. Its chats stay on the gateway.");

  /** One line of a test's report. */
  record EndpointStep(Endpoint endpoint, TestStep step) {}

  /** Blocking work on what was typed. */
  private interface Job {
    void run(ConnectionInput input, Executor ui) throws IOException;
  }

  final ConnectionDraft draft = new ConnectionDraft();
  final FormJobs jobs;
  private final ConnectionManager connectionManager;
  private final ConnectionSetup setup;
  private final Executor background;
  private final Executor fxThread;
  private final ObjectProperty<String> featureReport = new SimpleObjectProperty<>("");
  private final BooleanProperty keychain = new SimpleBooleanProperty(true);
  private final ObservableList<EndpointStep> testSteps = FXCollections.observableArrayList();

  ConnectionViewModel(ConnectionManager connectionManager, Executor background, Executor fxThread) {
    this.connectionManager = connectionManager;
    this.setup = connectionManager.setup();
    this.background = background;
    this.fxThread = fxThread;
    jobs = new FormJobs(draft, setup, background, fxThread);
    draft.load(null);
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

  /** This can start a keychain's service, so it waits until the form shows. */
  void detectKeychain() {
    background.execute(
        () -> {
          boolean available = setup.hasKeychain();
          fxThread.execute(() -> keychain.set(available));
        });
  }

  void edit(@Nullable SavedConnection saved) {
    jobs.cancel();
    clearReports();
    draft.load(saved);
    if (saved != null) {
      jobs.askAbout(saved, this::connect);
    }
  }

  void connect() {
    start(
        "Connecting…",
        this::connect,
        (input, ui) -> {
          ConnectionTrial ready = setup.prepare(input, page -> jobs.browse(page, ui));
          ui.execute(() -> connectionManager.save(ready, jobs::report));
        });
  }

  void test() {
    start(
        "Testing…",
        this::test,
        (input, ui) -> {
          boolean works = setup.test(input, page -> jobs.browse(page, ui), stepListener(ui));
          var passed = Notice.good("The gateway answers, and accepts the sign-in.");
          ui.execute(works ? () -> jobs.notice.set(passed) : this::testFailed);
        });
  }

  void checkFeatures() {
    start(
        "Checking the gateway's features…",
        this::checkFeatures,
        (input, ui) -> {
          Optional<FeatureReport> report =
              setup.checkFeatures(input, page -> jobs.browse(page, ui), stepListener(ui));
          ui.execute(() -> report.ifPresentOrElse(this::showFeatureReport, this::testFailed));
        });
  }

  void tryDemo() {
    connectionManager.openDemo(jobs::report);
  }

  void setPaused(boolean paused) {
    SavedConnection saved = draft.original().getValue();
    if (saved != null) {
      connectionManager.setPaused(saved.id(), paused, jobs::report);
    }
  }

  void signOut() {
    SavedConnection saved = draft.original().getValue();
    if (saved != null) {
      connectionManager.signOut(saved, jobs::report);
    }
  }

  /** The first call only warns of what would be removed. */
  void remove() {
    SavedConnection saved = draft.original().getValue();
    if (saved != null && CONFIRM_REMOVAL.equals(jobs.notice.get())) {
      connectionManager.remove(saved, jobs::report);
    } else {
      jobs.notice.set(CONFIRM_REMOVAL);
    }
  }

  private void start(String progressText, Runnable retry, Job work) {
    clearReports();
    GatewayProduct assumed = draft.product.get();
    boolean isNew =
        draft.original().getValue() == null && draft.signIn.get() == SecuritySettings.SignIn.TOKEN;
    jobs.start(
        progressText,
        retry,
        (typed, ui) -> {
          GatewayProduct product = isNew ? productAt(typed).orElse(assumed) : assumed;
          ui.execute(() -> draft.product.set(product));
          work.run(typed.apply(product), ui);
        });
  }

  /**
   * Returns nothing if the address is silent. The work that follows explains that, or does without
   * it.
   */
  private Optional<GatewayProduct> productAt(Function<GatewayProduct, ConnectionInput> typed) {
    try {
      return Optional.of(setup.probe(typed).product());
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  private void showFeatureReport(FeatureReport report) {
    testSteps.clear();
    featureReport.set(report.text(Versions.appAndSystem()));
    jobs.notice.set(
        report.hasFailure()
            ? Notice.warn("Some features do not work on this gateway. Please report them.")
            : Notice.good("No feature that could be tried has failed."));
  }

  private void testFailed() {
    jobs.notice.set(Notice.bad(testSteps.getLast().step().message()));
  }

  private void clearReports() {
    featureReport.set("");
    testSteps.clear();
  }

  private BiConsumer<Endpoint, TestStep> stepListener(Executor ui) {
    return (endpoint, step) ->
        ui.execute(
            () -> {
              testSteps.add(new EndpointStep(endpoint, step));
              jobs.onStep(step);
            });
  }
}
