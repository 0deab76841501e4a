package wakeline.ui.connect;

import static wakeline.ui.connect.FormFieldFactory.check;
import static wakeline.ui.connect.FormFieldFactory.help;
import static wakeline.ui.connect.FormFieldFactory.labelled;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Widgets.styled;

import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;
import javafx.scene.control.PasswordField;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import wakeline.connection.saved.Products;
import wakeline.gateway.GatewayProduct;
import wakeline.gateway.SecuritySettings.SignIn;
import wakeline.ui.kit.SegmentedButtons;

/** The choice of product and sign-in, with the fields that it needs. */
final class SignInFields extends VBox {
  private final ConnectionDraft draft;
  private final TextField token;
  private final TextField user;

  SignInFields(ConnectionViewModel model, FormFieldFactory fields) {
    draft = model.draft;
    token = fields.bound(new PasswordField(), "token", draft.token);
    user = fields.bound(new TextField(), "user", draft.user);
    TextField password = fields.bound(new PasswordField(), "password", draft.password);
    ObservableValue<String> keep =
        draft.isSaved().map(saved -> saved ? "Leave empty to keep what is saved" : "");
    token.promptTextProperty().bind(keep);
    password.promptTextProperty().bind(keep);

    var account =
        styled(new HBox(labelled("User name", user), labelled("Password", password)), "actions");
    account.getChildren().forEach(field -> HBox.setHgrow(field, Priority.ALWAYS));
    var browser =
        new VBox(
            help("Your browser opens at the gateway's own sign-in page."),
            shownWhen(
                draft
                    .original()
                    .map(saved -> saved != null && saved.security().signIn() == SignIn.BROWSER)
                    .orElse(false),
                check("Sign in again", draft.useBrowser)));
    Label storageHelp =
        help(
            model
                .hasKeychain()
                .map(
                    available ->
                        available
                            ? "Secrets are kept in this computer's keychain."
                            : "This computer has no keychain, so secrets are kept only until Wakeline quits."));

    var products = new SegmentedButtons<>(draft.product, Products.ALL, GatewayProduct::label);
    products.disableProperty().bind(draft.isSaved());
    var methods =
        new SegmentedButtons<>(draft.signIn, List.of(SignIn.values()), SignInFields::name);
    VBox tokenField =
        labelled(
            draft.product.map(it -> it.formLabels().token()),
            token,
            help(draft.product.map(it -> it.formLabels().tokenHelp())));

    styled(this, "sign-in");
    getChildren()
        .addAll(
            styled(
                new HBox(
                    labelled("Kind", products),
                    shownWhen(
                        draft.product.map(GatewayProduct::hasSignIn),
                        labelled("Sign in with", methods))),
                "choices"),
            shownWhen(uses(SignIn.TOKEN), tokenField),
            shownWhen(uses(SignIn.PASSWORD), account),
            shownWhen(uses(SignIn.BROWSER), styled(browser, "field")),
            storageHelp);
  }

  /** Readies the form for a sign-in that the gateway has asked for. */
  void focusSecret() {
    draft.useBrowser.set(true);
    (draft.signIn.get() == SignIn.PASSWORD ? user : token).requestFocus();
  }

  private ObservableValue<Boolean> uses(SignIn method) {
    return draft.signIn.map(method::equals);
  }

  private static String name(SignIn method) {
    return switch (method) {
      case TOKEN -> "Token";
      case PASSWORD -> "Password";
      case BROWSER -> "Browser";
    };
  }
}
