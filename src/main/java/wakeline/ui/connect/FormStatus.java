package wakeline.ui.connect;

import static wakeline.ui.kit.Interactions.copyToClipboard;
import static wakeline.ui.kit.Interactions.singleClicksOnly;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.isPresent;
import static wakeline.ui.kit.Widgets.smallButton;

import javafx.beans.value.ObservableValue;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import wakeline.ui.kit.Notice;

/** Shows the form's progress, its failures, and the warnings that need a decision. */
final class FormStatus extends VBox {
  private static final Notice PLAIN_HTTP_WARNING =
      Notice.warn(
          "Plain http is not encrypted: use it only on a network or VPN that you trust. Wakeline will use a home"
              + " or office address only while you are on this network.");
  private static final String PLAIN_HTTP_QUESTION =
      " Use https or SSH if you can. Allow this address anyway?";
  private static final Notice START_OFFER =
      Notice.info(
          "Wakeline can start Hermes's chat server there for you. It keeps running after you disconnect, until that machine restarts.");
  private static final String TRUST_ADVICE =
      "Trust it only if your server's SHA-256 fingerprint is ";

  FormStatus(FormJobs model, ConnectionDraft draft) {
    Runnable copyLink = () -> copyToClipboard(String.valueOf(model.signInPage().getValue()));
    ObservableValue<@Nullable Notice> warning =
        isPresent(model.question())
            .flatMap(
                asking ->
                    draft.addsPlainAddress().map(it -> it && !asking ? PLAIN_HTTP_WARNING : null));
    getStyleClass().add("verdict");
    getChildren()
        .addAll(
            banner(warning),
            banner(
                model
                    .question()
                    .map(it -> it == null ? null : Notice.bad(it.reason() + PLAIN_HTTP_QUESTION)),
                singleClicksOnly(smallButton("Allow plain http", model::allowPlainHttp))),
            banner(
                model.notice,
                shownWhen(isPresent(model.signInPage()), smallButton("Copy link", copyLink)),
                shownWhen(model.busy(), smallButton("Cancel", model::cancel))),
            banner(
                model.untrustedFingerprint().map(it -> Notice.warn(TRUST_ADVICE + it)),
                smallButton("Trust it", model::trustFingerprint)),
            shownWhen(
                model.canStartServer(),
                new VBox(
                    banner(
                        START_OFFER,
                        singleClicksOnly(smallButton("Start it", model::startServer))))));
  }
}
