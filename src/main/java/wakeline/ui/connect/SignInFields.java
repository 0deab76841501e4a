package wakeline.ui.connect;

import static wakeline.ui.kit.Forms.checkBox;
import static wakeline.ui.kit.Forms.field;
import static wakeline.ui.kit.Forms.help;
import static wakeline.ui.kit.Forms.input;
import static wakeline.ui.kit.Interactions.disabledWhen;
import static wakeline.ui.kit.Layouts.actionRow;
import static wakeline.ui.kit.Layouts.growing;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Widgets.styled;

import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.PasswordField;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import wakeline.connection.saved.Products;
import wakeline.gateway.GatewayProduct;
import wakeline.gateway.SecuritySettings.SignIn;
import wakeline.ui.kit.SegmentedButtons;

/** Chooses the product and the sign-in method, and shows the fields that they need. */
final class SignInFields extends VBox {
  private final ConnectionDraft draft;
  private final TextField token;
  private final TextField user;

  SignInFields(ConnectionViewModel model) {
    draft = model.draft;
    token = input(new PasswordField(), "token", draft.token, model::connect);
    user = input(new TextField(), "user", draft.user, model::connect);
    TextField password = input(new PasswordField(), "password", draft.password, model::connect);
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
    var products = new SegmentedButtons<>(draft.product, Products.ALL, GatewayProduct::label);

    var methods =
        new SegmentedButtons<>(draft.signIn, List.of(SignIn.values()), SignInFields::name);
    VBox tokenField =
        field(
            draft.product.map(it -> it.formLabels().token()),
            token,
            help(draft.product.map(it -> it.formLabels().tokenHelp())));

    VBox kind = field("Kind", disabledWhen(draft.isSaved(), products));
    VBox method =
        shownWhen(draft.product.map(GatewayProduct::hasSignIn), field("Sign in with", methods));
    styled(this, "sign-in");
    getChildren()
        .addAll(
            styled(new HBox(kind, method), "choices"),
            shownWhen(uses(SignIn.TOKEN), tokenField),
            shownWhen(uses(SignIn.PASSWORD), account),
            shownWhen(uses(SignIn.BROWSER), styled(browser, "field")),
            help(model.hasKeychain().map(SignInFields::storageHelp)));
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
