package wakeline.ui.connect;

import static wakeline.ui.kit.Interactions.singleClicksOnly;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.button;

import atlantafx.base.theme.Styles;
import java.util.Map;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.layout.VBox;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Tone;

/** What the form has to say: progress, failure, and the warnings that ask for a decision. */
final class FormStatus extends VBox {
  private static final Notice PLAIN_HTTP_WARNING =
      new Notice(
          Tone.WARN,
          "Plain http is not encrypted: use it only on a network or VPN that you trust. A LAN address"
              + " is tried only on the network where you save it.");

  FormStatus(ConnectionViewModel model) {
    Runnable copyLink =
        () ->
            Clipboard.getSystemClipboard()
                .setContent(
                    Map.of(DataFormat.PLAIN_TEXT, String.valueOf(model.signInPage().getValue())));
    getStyleClass().add("verdict");
    getChildren()
        .addAll(
            banner(
                model
                    .question()
                    .map(_ -> true)
                    .orElse(false)
                    .flatMap(
                        asking ->
                            model
                                .draft
                                .addsPlainAddress()
                                .map(plain -> plain && !asking ? PLAIN_HTTP_WARNING : null))),
            banner(
                model
                    .question()
                    .map(
                        it ->
                            it == null
                                ? null
                                : new Notice(
                                    Tone.BAD,
                                    it.reason()
                                        + " Use https or SSH if you can. Allow this address anyway?")),
                singleClicksOnly(button("Allow plain http", model::allowPlainHttp, Styles.SMALL))),
            banner(
                model.notice(),
                shownWhen(
                    model.signInPage().map(_ -> true).orElse(false),
                    button("Copy link", copyLink, Styles.SMALL)),
                shownWhen(model.busy(), button("Cancel", model::cancel, Styles.SMALL))),
            banner(
                model
                    .untrustedFingerprint()
                    .map(
                        sha256 ->
                            new Notice(
                                Tone.WARN,
                                "Trust it only if your server's SHA-256 fingerprint is " + sha256)),
                button("Trust it", model::trustFingerprint, Styles.SMALL)));
  }
}
