package wakeline.ui.connect;

import static wakeline.ui.kit.Widgets.isPresent;

import java.io.IOException;
import java.net.URI;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import wakeline.connection.ConnectionManager;
import wakeline.connection.saved.Products;
import wakeline.connection.setup.ConnectionInput;
import wakeline.connection.setup.ConnectionSetup;
import wakeline.desktop.Browser;
import wakeline.gateway.GatewayProduct;
import wakeline.gateway.SavedConnection;
import wakeline.io.Errors;
import wakeline.link.diagnosis.TestStep;
import wakeline.loop.BlockingExecutor;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;
import wakeline.net.GatewayAddress;
import wakeline.net.Remedy;
import wakeline.ui.kit.Notice;

/**
 * Runs a form's slow work, one job at a time, and holds what the user is told about it. The user
 * can cancel a job.
 */
final class FormJobs {
  /** Asks whether one address may use plain http on the internet. */
  record PlainHttpQuestion(GatewayAddress address, String reason) {}

  /** Blocking work. What it gives to {@code ui} runs on the FX thread, unless it was cancelled. */
  interface Job {
    void run(Function<GatewayProduct, ConnectionInput> typed, Executor ui) throws IOException;
  }

  final ObjectProperty<@Nullable Notice> notice = new SimpleObjectProperty<>();

  /** Holds the last failure, whose remedy the user may apply. */
  private final ObjectProperty<@Nullable ConnectFailure> failure = new SimpleObjectProperty<>();

  private final ObjectProperty<@Nullable FutureTask<Void>> job = new SimpleObjectProperty<>();
  private final ObjectProperty<@Nullable URI> signInPage = new SimpleObjectProperty<>();
  private final ObjectProperty<@Nullable PlainHttpQuestion> question = new SimpleObjectProperty<>();
  private final ConnectionDraft draft;
  private final ConnectionSetup setup;
  private final Executor background;
  private final Executor fxThread;

  /** Repeats what the user last asked for, once they have removed its obstacle. */
  private Runnable retry = () -> {};

  /** Each job has a number, so that the late updates of a cancelled one are dropped. */
  private long jobNumber;

  FormJobs(ConnectionDraft draft, ConnectionSetup setup, Executor background, Executor fxThread) {
    this.draft = draft;
    this.setup = setup;
    this.background = background;
    this.fxThread = fxThread;
    draft.addresses.subscribe(
        () -> {
          question.set(null);
          failure.set(null);
        });
  }

  ObservableValue<Boolean> busy() {
    return isPresent(job);
  }

  /** Returns the fingerprint of an untrusted certificate, which the user may accept. */
  ObservableValue<@Nullable String> untrustedFingerprint() {
    return failure.map(it -> it == null ? null : it.fingerprint().orElse(null));
  }

  ObservableValue<Boolean> canStartServer() {
    return failure.map(it -> it != null && it.remedy() == Remedy.START_SERVER).orElse(false);
  }

  ObservableValue<@Nullable PlainHttpQuestion> question() {
    return question;
  }

  /** Returns the page that the browser should show while a sign-in waits for it. */
  ObservableValue<@Nullable URI> signInPage() {
    return signInPage;
  }

  void start(String progressText, Runnable again, Job work) {
    cancel();
    retry = again;
    Function<GatewayProduct, ConnectionInput> typed;
    try {
      typed = draft.input();
    } catch (IllegalArgumentException e) {
      notice.set(Notice.bad(Errors.message(e)));
      return;
    }
    Executor ui = untilCancelled();
    GatewayProduct assumed = draft.product.get();
    FutureTask<Void> task = BlockingExecutor.interruptible(() -> run(work, typed, assumed, ui));
    notice.set(Notice.info(progressText));
    job.set(task);
    background.execute(task);
  }

  void cancel() {
    FutureTask<Void> running = job.get();
    if (running != null) {
      running.cancel(true);
    }
    jobNumber++;
    job.set(null);
    notice.set(null);
    failure.set(null);
    question.set(null);
    signInPage.set(null);
  }

  /** Asks about a connection that an earlier release saved without asking. */
  void askAbout(SavedConnection saved, Runnable proceed) {
    retry = proceed;
    Executor ui = untilCancelled();
    background.execute(
        () -> questionAbout(saved).ifPresent(it -> ui.execute(() -> question.set(it))));
  }

  void allowPlainHttp() {
    PlainHttpQuestion answered = question.get();
    if (answered != null) {
      draft.plainHttp.add(answered.address().hostAndPort());
      retry.run();
    }
  }

  void trustFingerprint() {
    draft.pin.set(untrustedFingerprint().getValue());
    retry.run();
  }

  void startServer() {
    Runnable again = retry;
    start(
        "Starting Hermes's chat server on that machine. This can take half a minute…",
        again,
        (typed, ui) -> {
          setup.startServer(typed.apply(Products.DEFAULT));
          ui.execute(again);
        });
  }

  void onStep(TestStep step) {
    step.failure().filter(it -> it.remedy() != Remedy.NONE).ifPresent(failure::set);
  }

  /** Opens a sign-in page. It is for a job's own thread. */
  void browse(URI page, Executor ui) {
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

  /** Shows how an action of the connection manager ended. Any thread may call. */
  void report(ConnectionManager.Result result) {
    Notice next =
        result instanceof ConnectionManager.Result.Failed(String message)
            ? Notice.bad(message)
            : null;
    fxThread.execute(() -> notice.set(next));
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

  private static Optional<PlainHttpQuestion> questionAbout(SavedConnection connection) {
    return connection.plainHttpRefusals().entrySet().stream()
        .findFirst()
        .map(it -> new PlainHttpQuestion(it.getKey(), it.getValue().message()));
  }

  private void run(
      Job work,
      Function<GatewayProduct, ConnectionInput> typed,
      GatewayProduct assumed,
      Executor ui) {
    try {
      Optional<PlainHttpQuestion> open = questionAbout(typed.apply(assumed).connection());
      if (open.isEmpty()) {
        work.run(typed, ui);
      } else {
        ui.execute(
            () -> {
              notice.set(null);
              question.set(open.get());
            });
      }
    } catch (IOException e) {
      ui.execute(
          () -> {
            notice.set(Notice.bad(Errors.message(e)));
            failure.set(e instanceof ConnectFailureException connect ? connect.failure() : null);
          });
    } catch (RuntimeException e) {
      LoggerFactory.getLogger(FormJobs.class).error("Setting up a connection failed", e);
      ui.execute(() -> notice.set(Notice.bad("Something went wrong. The log has details.")));
    } finally {
      ui.execute(
          () -> {
            job.set(null);
            signInPage.set(null);
          });
    }
  }

  private static boolean openedInBrowser(URI page) {
    try {
      Browser.open(page);
      return true;
    } catch (IOException e) {
      return false;
    }
  }
}
