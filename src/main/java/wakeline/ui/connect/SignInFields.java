package wakeline.ui.connect;

import static wakeline.ui.kit.Forms.checkBox;
import static wakeline.ui.kit.Forms.field;
import static wakeline.ui.kit.Forms.help;
import static wakeline.ui.kit.Forms.input;
import static wakeline.ui.kit.Layouts.actionRow;
import static wakeline.ui.kit.Layouts.growing;
import static wakeline.ui.kit.Layouts.hiddenWhileEmpty;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Widgets.styled;

import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.PasswordField;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import wakeline.gateway.SecuritySettings.SignIn;
import wakeline.ui.kit.SegmentedButtons;

/** Chooses the sign-in method if there is a choice, and shows the fields that it needs. */
final class SignInFields extends VBox {
  private final ConnectionDraft draft;
  private final TextField token;
  private final TextField user;

  SignInFields(
      ConnectionDraft draft,
      ObservableValue<List<SignIn>> offered,
      ObservableValue<Boolean> hasKeychain,
      Runnable submit) {
    this.draft = draft;
    token = input(new PasswordField(), "token", draft.token, submit);
    user = input(new TextField(), "user", draft.user, submit);
    TextField password = input(new PasswordField(), "password", draft.password, submit);
    ObservableValue<String> keep =
        draft.isSaved().map(saved -> saved ? "Leave empty to keep what is saved" : "");
    token.promptTextProperty().bind(keep);
    password.promptTextProperty().bind(keep);

    HBox account =
        actionRow(growing(field("User name", user)), growing(field("Password", password)));
    ObservableValue<Boolean> savedWithBrowser =
        draft.original().map(it -> it != null && it.security().signIn() == SignIn.BROWSER);
    var browser =
        new VBox(
            help("Your browser opens at the gateway's own sign-in page."),
            shownWhen(savedWithBrowser.orElse(false), checkBox("Sign in again", draft.useBrowser)));
    var methods = new VBox();
    offered.subscribe(
        all ->
            methods
                .getChildren()
                .setAll(
                    all.size() < 2
                        ? List.of()
                        : List.of(
                            field(
                                "Sign in with",
                                new SegmentedButtons<>(draft.signIn, all, SignInFields::name)))));
    VBox tokenField =
        field(
            draft.product.map(it -> it.formLabels().token()),
            token,
            help(draft.product.map(it -> it.formLabels().tokenHelp())));

    styled(this, "sign-in");
    getChildren()
        .addAll(
            hiddenWhileEmpty(methods),
            shownWhen(uses(SignIn.TOKEN), tokenField),
            shownWhen(uses(SignIn.PASSWORD), account),
            shownWhen(uses(SignIn.BROWSER), styled(browser, "field")),
            help(hasKeychain.map(SignInFields::storageHelp)));
  }

  /** Readies the form for a sign-in that the gateway has asked for. */
  void focusSecret() {
    draft.useBrowser.set(true);
    (draft.signIn.get() == SignIn.PASSWORD ? user : token).requestFocus();
  }

  private ObservableValue<Boolean> uses(SignIn method) {
    return draft.signIn.map(method::equals);
  }

  private static String storageHelp(boolean hasKeychain) {
    return hasKeychain
        ? "Secrets are kept in this computer's keychain."
        : "This computer has no keychain, so secrets are kept only until Wakeline quits.";
  }

  private static String name(SignIn method) {
    return switch (method) {
      case TOKEN -> "Token";
      case PASSWORD -> "Password";
      case BROWSER -> "Browser";
    };
  }
}
