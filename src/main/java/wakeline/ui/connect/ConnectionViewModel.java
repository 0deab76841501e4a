package wakeline.ui.connect;

import java.io.IOException;
import java.net.URI;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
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
import wakeline.connection.Applicant;
import wakeline.connection.Proposal;
import wakeline.connection.SavedConnection;
import wakeline.connection.Setup;
import wakeline.connection.Switchboard;
import wakeline.connection.Way;
import wakeline.desktop.Browser;
import wakeline.desktop.Versions;
import wakeline.hermes.Doctor;
import wakeline.hermes.attach.LocalHermes;
import wakeline.link.GatewayAddress;
import wakeline.link.TroubleException;
import wakeline.link.features.FeatureReport;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Tone;

/** What can be done with the draft. One slow job runs at a time, and the user can cancel it. */
final class ConnectionViewModel {
  private static final Notice REALLY_REMOVE =
      new Notice(
          Tone.WARN,
          "Press Remove again to forget this connection, its secrets and its drafts. Its chats stay on the gateway.");

  /** One line of a test's report. */
  record Finding(Way way, Doctor.Step step) {}

  /** Asks whether one address may use plain http on the internet, and what goes on if so. */
  record PlainHttpQuestion(GatewayAddress address, String reason, Runnable proceed) {}

  /** Blocking work. Whatever it hands to {@code show} runs on the FX thread, unless cancelled. */
  private interface Job {
    void run(Proposal proposal, Consumer<Runnable> show) throws IOException;
  }

  final ConnectionDraft draft = new ConnectionDraft();

  private final Switchboard switchboard;
  private final Setup setup;
  private final Executor background;
  private final Executor fxThread;
  private final ObjectProperty<@Nullable Notice> notice = new SimpleObjectProperty<>();
  private final ObjectProperty<@Nullable FutureTask<Boolean>> job = new SimpleObjectProperty<>();
  private final ObjectProperty<@Nullable String> presented = new SimpleObjectProperty<>();
  private final ObjectProperty<@Nullable URI> signInPage = new SimpleObjectProperty<>();
  private final ObjectProperty<LocalHermes.Finding> localHermes =
      new SimpleObjectProperty<>(new LocalHermes.Finding(LocalHermes.Kind.ABSENT, ""));
  private final ObjectProperty<@Nullable PlainHttpQuestion> question = new SimpleObjectProperty<>();
  private final ObjectProperty<String> featureReport = new SimpleObjectProperty<>("");
  private final BooleanProperty keychain = new SimpleBooleanProperty(true);
  private final ObservableList<Finding> findings = FXCollections.observableArrayList();

  /** Counts jobs, so that one that was cancelled cannot speak after all. */
  private long jobs;

  ConnectionViewModel(Switchboard switchboard, Executor background, Executor fxThread) {
    this.switchboard = switchboard;
    this.setup = switchboard.setup();
    this.background = background;
    this.fxThread = fxThread;
    draft.load(null);
    draft.addresses.subscribe(() -> question.set(null));
  }

  ObservableValue<@Nullable Notice> notice() {
    return notice;
  }

  ObservableValue<Boolean> busy() {
    return job.map(_ -> true).orElse(false);
  }

  /** The fingerprint of a certificate that was not trusted, for the user to accept or not. */
  ObservableValue<@Nullable String> presented() {
    return presented;
  }

  ObservableValue<@Nullable PlainHttpQuestion> question() {
    return question;
  }

  /** The page that the browser should be showing, while a sign-in waits for it. */
  ObservableValue<@Nullable URI> signInPage() {
    return signInPage;
  }

  ObservableValue<LocalHermes.Finding> localHermes() {
    return localHermes;
  }

  ObservableValue<Boolean> hasKeychain() {
    return keychain;
  }

  ObservableList<Finding> findings() {
    return findings;
  }

  /** Empty until a check has finished. */
  ObservableValue<String> featureReport() {
    return featureReport;
  }

  /** Finds out what this computer has. It runs programs, so it waits until the form is shown. */
  void lookAround() {
    background.execute(
        () -> {
          boolean lasts = setup.hasKeychain();
          fxThread.execute(() -> keychain.set(lasts));
          LocalHermes.Finding found = setup.lookForLocalHermes();
          fxThread.execute(() -> localHermes.set(found));
        });
  }

  void edit(@Nullable SavedConnection saved) {
    cancel();
    draft.load(saved);
    if (saved != null) {
      Consumer<Runnable> show = untilCancelled();
      background.execute(
          () ->
              questionAbout(saved, this::connect)
                  .ifPresent(it -> show.accept(() -> question.set(it))));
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
        (proposal, show) -> {
          Applicant ready = setup.prepare(proposal, page -> browse(page, show));
          show.accept(() -> switchboard.save(ready, this::report));
        });
  }

  /** Opens the saved connection to this computer, or else a new one. */
  void useThisComputer() {
    var here = SavedConnection.to(new Way.ThisComputer());
    switchboard.open(
        switchboard.board().get().saved().stream()
            .filter(saved -> saved.product() == here.product())
            .filter(saved -> saved.ways().equals(here.ways()) && saved.profile().isEmpty())
            .findFirst()
            .orElse(here),
        this::report);
  }

  void test() {
    start(
        "Testing…",
        this::test,
        (proposal, show) -> {
          boolean works =
              setup.test(
                  proposal,
                  page -> browse(page, show),
                  (way, step) -> show.accept(() -> found(way, step)));
          var passed = new Notice(Tone.GOOD, "The gateway answers, and accepts the sign-in.");
          show.accept(works ? () -> notice.set(passed) : this::testFailed);
        });
  }

  void checkFeatures() {
    start(
        "Checking the gateway's features…",
        this::checkFeatures,
        (proposal, show) -> {
          Optional<FeatureReport> report =
              setup.checkFeatures(
                  proposal,
                  page -> browse(page, show),
                  (way, step) -> show.accept(() -> found(way, step)));
          show.accept(() -> report.ifPresentOrElse(this::checked, this::testFailed));
        });
  }

  private void checked(FeatureReport report) {
    findings.clear();
    featureReport.set(report.text(Versions.appAndSystem()));
    notice.set(
        report.hasFailure()
            ? new Notice(
                Tone.WARN, "Some features do not work on this gateway. Please report them.")
            : new Notice(Tone.GOOD, "No feature that could be tried has failed."));
  }

  private void testFailed() {
    notice.set(new Notice(Tone.BAD, findings.getLast().step().sentence()));
  }

  void trustPresented() {
    draft.pin.set(presented.get());
    test();
  }

  void cancel() {
    FutureTask<Boolean> running = job.get();
    if (running != null) {
      running.cancel(true);
    }
    jobs++;
    job.set(null);
    notice.set(null);
    presented.set(null);
    featureReport.set("");
    question.set(null);
    signInPage.set(null);
    findings.clear();
  }

  void tryDemo() {
    switchboard.openDemo(this::report);
  }

  void signOut() {
    SavedConnection saved = draft.original().getValue();
    if (saved != null) {
      switchboard.signOut(saved, this::report);
    }
  }

  /** The first call only says what would go. */
  void remove() {
    SavedConnection saved = draft.original().getValue();
    if (saved != null && REALLY_REMOVE.equals(notice.get())) {
      switchboard.remove(saved, this::report);
    } else {
      notice.set(REALLY_REMOVE);
    }
  }

  private void start(String doing, Runnable again, Job work) {
    cancel();
    Supplier<Proposal> proposal;
    try {
      proposal = draft.proposal();
    } catch (IllegalArgumentException e) {
      notice.set(new Notice(Tone.BAD, String.valueOf(e.getMessage())));
      return;
    }
    Consumer<Runnable> show = untilCancelled();
    var task = new FutureTask<>(() -> run(work, proposal, again, show), true);
    notice.set(new Notice(Tone.INFO, doing));
    job.set(task);
    background.execute(task);
  }

  private Consumer<Runnable> untilCancelled() {
    long number = jobs;
    return update ->
        fxThread.execute(
            () -> {
              if (jobs == number) {
                update.run();
              }
            });
  }

  private static Optional<PlainHttpQuestion> questionAbout(
      SavedConnection connection, Runnable proceed) {
    return connection.awaitingPermission().entrySet().stream()
        .findFirst()
        .map(it -> new PlainHttpQuestion(it.getKey(), it.getValue().sentence(), proceed));
  }

  private void run(Job work, Supplier<Proposal> typed, Runnable again, Consumer<Runnable> show) {
    try {
      Proposal proposal = typed.get();
      Optional<PlainHttpQuestion> open = questionAbout(proposal.connection(), again);
      if (open.isEmpty()) {
        work.run(proposal, show);
      } else {
        show.accept(
            () -> {
              notice.set(null);
              question.set(open.get());
            });
      }
    } catch (IOException e) {
      show.accept(() -> failed(e));
    } catch (RuntimeException e) {
      LoggerFactory.getLogger(ConnectionViewModel.class).error("Setting up a connection failed", e);
      show.accept(
          () -> notice.set(new Notice(Tone.BAD, "Something went wrong. The log has details.")));
    } finally {
      show.accept(
          () -> {
            job.set(null);
            signInPage.set(null);
          });
    }
  }

  private void found(Way way, Doctor.Step step) {
    findings.add(new Finding(way, step));
    step.fingerprint().ifPresent(presented::set);
  }

  private void failed(IOException failure) {
    notice.set(new Notice(Tone.BAD, String.valueOf(failure.getMessage())));
    if (failure instanceof TroubleException troubled) {
      troubled.trouble().fingerprint().ifPresent(presented::set);
    }
  }

  private void browse(URI page, Consumer<Runnable> show) {
    String sentence =
        openedInBrowser(page)
            ? "Finish signing in in your browser."
            : "No browser could be opened. Copy the link into one.";
    show.accept(
        () -> {
          signInPage.set(page);
          notice.set(new Notice(Tone.INFO, sentence));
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

  private void report(Optional<String> failure) {
    fxThread.execute(
        () -> notice.set(failure.map(sentence -> new Notice(Tone.BAD, sentence)).orElse(null)));
  }
}
