package wakeline.connection;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import wakeline.hermes.Doctor;
import wakeline.hermes.HermesEntrance;
import wakeline.hermes.HermesProtocol;
import wakeline.hermes.HermesRest;
import wakeline.hermes.SessionToken;
import wakeline.host.Site;
import wakeline.link.Dialer;
import wakeline.link.DirectRoute;
import wakeline.link.RacingDialer;
import wakeline.link.TroubleException;
import wakeline.link.Trust;
import wakeline.link.WebSocketDialer;

/** All the ways in to one connection's gateway. Nothing is read or started until one is used. */
public final class Access implements AutoCloseable {

  private interface Maker {
    HermesEntrance of(Way way) throws IOException;
  }

  private final SavedConnection saved;
  private final List<DeferredEntrance> entrances;
  private final RacingDialer dialer;
  private final Optional<Site.Finder> site;
  private final Runnable release;

  private Access(SavedConnection saved, Maker maker, Optional<Site.Finder> site, Runnable release) {
    this.site = site;
    this.saved = saved;
    this.release = release;
    entrances =
        saved.ways().stream().map(way -> new DeferredEntrance(() -> maker.of(way))).toList();
    dialer =
        new RacingDialer(
            entrances.stream().<Dialer>map(it -> new WebSocketDialer(it.asEntrance())).toList(),
            new HermesProtocol());
  }

  /** With the connection's own rules, and its secrets from the keychain. */
  public static Access stored(SavedConnection saved, Surroundings surroundings) {
    return through(
        saved,
        new Entrances(
            saved, surroundings, surroundings::keychain, () -> surroundings.login(saved)));
  }

  /** To the connection's first URL with a token that was given for it just now, on any network. */
  public static Access withToken(SavedConnection saved, SessionToken token) {
    return new Access(
        saved,
        _ ->
            new HermesEntrance(
                new DirectRoute(saved.urls().getFirst(), Trust.SYSTEM, Map.of()), token),
        Optional.empty(),
        () -> {});
  }

  static Access through(SavedConnection saved, Entrances entrances) {
    return new Access(saved, entrances::of, entrances.site(), entrances::close);
  }

  public SavedConnection saved() {
    return saved;
  }

  /** The gateway's own files and machine, which a URL alone does not reach. */
  public Optional<Site.Finder> site() {
    return site;
  }

  Dialer dialer() {
    return dialer;
  }

  /** REST by the way that the link last came up on. */
  HermesRest rest() {
    return new HermesRest(() -> entrances.get(dialer.lastWinner()).asEntrance(), saved.profile());
  }

  /** REST for a caller with no link. With several ways, this blocks to find one that works. */
  public HermesRest restWithoutLink() {
    DeferredEntrance working =
        entrances.stream()
            .filter(entrance -> entrances.size() == 1 || examine(entrance, _ -> {}))
            .findFirst()
            .orElse(entrances.getFirst());
    return new HermesRest(working::asEntrance, saved.profile());
  }

  /** Tests each way step by step, and blocks. Returns whether any reaches the gateway. */
  public boolean examine(BiConsumer<Way, Doctor.Step> steps) {
    boolean reached = false;
    for (int i = 0; i < entrances.size(); i++) {
      Way way = saved.ways().get(i);
      reached |= examine(entrances.get(i), step -> steps.accept(way, step));
    }
    return reached;
  }

  private boolean examine(DeferredEntrance entrance, Consumer<Doctor.Step> steps) {
    try {
      return Doctor.examine(entrance.resolve(), steps)
          && (saved.profile().isEmpty() || hasProfile(entrance, steps));
    } catch (TroubleException e) {
      steps.accept(new Doctor.Step("Setup", false, e.trouble().sentence()));
      return false;
    }
  }

  private boolean hasProfile(DeferredEntrance entrance, Consumer<Doctor.Step> steps)
      throws TroubleException {
    List<String> profiles = new HermesRest(entrance::asEntrance).profiles();
    boolean found = profiles.contains(saved.profile());
    steps.accept(
        new Doctor.Step(
            "Profile",
            found,
            found
                ? "The gateway has the profile " + saved.profile() + "."
                : "The gateway has no profile "
                    + saved.profile()
                    + ". It has: "
                    + String.join(", ", profiles)
                    + "."));
    return found;
  }

  @Override
  public void close() {
    release.run();
  }
}
