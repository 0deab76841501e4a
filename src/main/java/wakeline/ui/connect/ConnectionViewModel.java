package wakeline.ui.connect;

import java.io.IOException;
import java.net.URI;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import wakeline.connection.Proposal;
import wakeline.connection.SavedConnection;
import wakeline.connection.Setup;
import wakeline.connection.Switchboard;
import wakeline.connection.Way;
import wakeline.desktop.Browser;
import wakeline.hermes.Doctor;
import wakeline.hermes.attach.LocalHermes;
import wakeline.link.TroubleException;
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
  }

  void connect() {
    start(
        "Connecting…",
        (proposal, show) -> {
          SavedConnection ready = setup.apply(proposal, page -> browse(page, show));
          show.accept(() -> switchboard.open(ready, this::report));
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
        (proposal, show) -> {
          boolean works =
              setup.test(
                  proposal,
                  page -> browse(page, show),
                  (way, step) -> show.accept(() -> found(way, step)));
          show.accept(
              () ->
                  notice.set(
                      works
                          ? new Notice(Tone.GOOD, "The gateway answers, and accepts the sign-in.")
                          : new Notice(Tone.BAD, findings.getLast().step().sentence())));
        });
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

  private void start(String doing, Job work) {
    cancel();
    Proposal proposal;
    try {
      proposal = draft.proposal();
    } catch (IllegalArgumentException e) {
      notice.set(new Notice(Tone.BAD, String.valueOf(e.getMessage())));
      return;
    }
    long number = jobs;
    Consumer<Runnable> show =
        update ->
            fxThread.execute(
                () -> {
                  if (jobs == number) {
                    update.run();
                  }
                });
    var task = new FutureTask<>(() -> run(work, proposal, show), true);
    notice.set(new Notice(Tone.INFO, doing));
    job.set(task);
    background.execute(task);
  }

  private void run(Job work, Proposal proposal, Consumer<Runnable> show) {
    try {
      work.run(proposal, show);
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
