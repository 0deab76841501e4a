package wakeline.ui.connect;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import wakeline.connection.ConnectionManager;
import wakeline.connection.saved.Products;
import wakeline.connection.setup.ConnectionSetup;
import wakeline.connection.setup.GatewayProbe;
import wakeline.gateway.Endpoint;
import wakeline.gateway.GatewayProduct;
import wakeline.gateway.LocalDetection;
import wakeline.gateway.SecuritySettings.SignIn;
import wakeline.link.diagnosis.TestStep;
import wakeline.net.GatewayAddress;
import wakeline.ui.kit.Notice;

/**
 * Leads from an address to a first connection. It asks only for what the gateway wants, and saves
 * only what has worked.
 */
final class WelcomeViewModel {
  private static final int MAX_SUGGESTIONS = 3;
  private static final Pattern SSH_LOGIN = Pattern.compile("[\\w.-]+@[\\w.-]+");
  private static final Pattern HOST_SO_FAR = Pattern.compile("(?i)(?:ssh\\s+)?([\\w.-]+@)?(\\S*)");

  final ConnectionDraft draft = new ConnectionDraft();
  final FormJobs jobs;
  private final ConnectionManager connectionManager;
  private final ConnectionSetup setup;
  private final ObjectProperty<List<SignIn>> signInMethods = new SimpleObjectProperty<>(List.of());
  private final ObjectProperty<List<String>> sshHosts = new SimpleObjectProperty<>(List.of());
  private final ObjectProperty<LocalDetection> localGateway =
      new SimpleObjectProperty<>(LocalDetection.NOTHING);
  private final BooleanProperty keychain = new SimpleBooleanProperty(true);

  WelcomeViewModel(ConnectionManager connectionManager, Executor background, Executor fxThread) {
    this.connectionManager = connectionManager;
    this.setup = connectionManager.setup();
    jobs = new FormJobs(draft, setup, background, fxThread);
    draft.load(null);
    draft.typingAddress.bind(signInMethods.map(List::isEmpty));
    draft.addresses.subscribe(this::addressChanged);
    background.execute(
        () -> {
          List<String> hosts = setup.sshHosts();
          fxThread.execute(() -> sshHosts.set(hosts));
          boolean available = setup.hasKeychain();
          fxThread.execute(() -> keychain.set(available));
        });
    background.execute(
        () -> {
          if (setup.isInstalledLocally()) {
            fxThread.execute(
                () ->
                    localGateway.set(
                        new LocalDetection(
                            LocalDetection.Kind.INSTALLED,
                            "Hermes is installed on this computer.")));
          }
          LocalDetection found = setup.detectLocalGateway();
          fxThread.execute(() -> localGateway.set(found));
        });
  }

  /** Returns the sign-ins that the gateway takes. There are none until it has been asked. */
  ObservableValue<List<SignIn>> signInMethods() {
    return signInMethods;
  }

  ObservableValue<LocalDetection> localGateway() {
    return localGateway;
  }

  ObservableValue<Boolean> hasKeychain() {
    return keychain;
  }

  /** Returns the SSH addresses that the typed text could become. */
  ObservableValue<List<String>> suggestions() {
    return sshHosts.flatMap(hosts -> draft.addresses.map(typed -> suggestions(typed, hosts)));
  }

  static List<String> suggestions(String typed, List<String> hosts) {
    Matcher soFar = HOST_SO_FAR.matcher(typed.stripLeading());
    if (typed.isBlank() || !soFar.matches()) {
      return List.of();
    }
    String user = Objects.toString(soFar.group(1), "");
    return hosts.stream()
        .filter(host -> host.regionMatches(true, 0, soFar.group(2), 0, soFar.group(2).length()))
        .map(host -> "ssh " + user + host)
        .filter(address -> !address.equals(typed.strip()))
        .limit(MAX_SUGGESTIONS)
        .toList();
  }

  void connect() {
    if (SSH_LOGIN.matcher(draft.addresses.get().strip()).matches()) {
      draft.addresses.set("ssh " + draft.addresses.get().strip());
    }
    if (signInMethods.get().isEmpty()) {
      jobs.start(
          "Looking for the gateway…",
          this::connect,
          (typed, ui) -> {
            GatewayProbe found = setup.probe(typed);
            ui.execute(() -> onProbed(found));
          });
    } else {
      signInAndSave();
    }
  }

  void useThisComputer() {
    draft.addresses.set(new Endpoint.ThisComputer().toString());
    draft.product.set(Products.DEFAULT);
    signInAndSave();
  }

  void tryDemo() {
    jobs.cancel();
    connectionManager.openDemo(jobs::report);
  }

  /** A secret that was typed for one address must not go to another. */
  private void addressChanged() {
    jobs.cancel();
    signInMethods.set(List.of());
    draft.signIn.set(SignIn.TOKEN);
    List.of(draft.token, draft.password, draft.pin).forEach(secret -> secret.set(""));
  }

  private void onProbed(GatewayProbe found) {
    draft.product.set(found.product());
    if (found.signInMethods().isEmpty()) {
      signInAndSave();
    } else {
      jobs.notice.set(null);
      draft.signIn.set(found.signInMethods().getFirst());
      GatewayAddress.tokenIn(draft.addresses.get()).ifPresent(draft.token::set);
      signInMethods.set(found.signInMethods());
    }
  }

  private void signInAndSave() {
    GatewayProduct product = draft.product.get();
    jobs.start(
        "Connecting…",
        this::connect,
        (typed, ui) ->
            setup
                .prepareIfWorking(
                    typed.apply(product),
                    page -> jobs.browse(page, ui),
                    (_, step) -> ui.execute(() -> onStep(step)))
                .ifPresent(ready -> ui.execute(() -> connectionManager.save(ready, jobs::report))));
  }

  private void onStep(TestStep step) {
    jobs.onStep(step);
    if (!step.ok()) {
      jobs.notice.set(Notice.bad(step.message()));
    }
  }
}
