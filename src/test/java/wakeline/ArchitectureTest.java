package wakeline;

import static com.tngtech.archunit.core.domain.JavaAccess.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaAccess.Predicates.targetOwner;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.name;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.GeneralCodingRules;
import java.util.List;
import java.util.Timer;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.kordamp.ikonli.javafx.FontIcon;
import wakeline.connection.saved.Products;
import wakeline.ui.kit.Icons;

/** The shape of the source. */
class ArchitectureTest {
  private static final String APP = "wakeline.app..";
  private static final String DEMO = "wakeline.demo..";

  private static final List<String> PRODUCTS = List.of("hermes", "kurahi");

  /** From the top. The demo stands beside them, under rules of its own. */
  private static final List<List<String>> LAYERS =
      List.of(
          List.of("app"),
          List.of("ui", "cli"),
          List.of("connection"),
          PRODUCTS,
          List.of("gateway", "inbox"),
          List.of("chat", "watchdog", "health", "job", "download"),
          List.of("link", "net", "monitor", "host", "store", "desktop"),
          List.of("loop", "io"));

  private static final JavaClasses SOURCE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("wakeline");

  @Test
  void everyPackageHasAPlace() {
    noClasses()
        .that()
        .resideOutsideOfPackage(DEMO)
        .should()
        .resideOutsideOfPackages(packages(LAYERS))
        .check(SOURCE);
  }

  @Test
  void importsNeverPointUp() {
    for (int layer = 1; layer < LAYERS.size(); layer++) {
      noClasses()
          .that()
          .resideInAnyPackage(packages(LAYERS.subList(layer, layer + 1)))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(packages(LAYERS.subList(0, layer)))
          .check(SOURCE);
    }
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("wakeline.(**)").should().beFreeOfCycles().check(SOURCE);
    slices().matching("wakeline.(*)..").should().beFreeOfCycles().check(SOURCE);
  }

  @Test
  void onlyTheWindowNeedsJavaFx() {
    onlyThese(APP, "wakeline.ui..")
        .mayUse("javafx..", "atlantafx..", "org.kordamp..", "org.fxmisc..");
  }

  /** All other code reaches a product through GatewayProduct, so it cannot treat one specially. */
  @Test
  void onlyTheListOfProductsKnowsAProduct() {
    for (String product : packages(List.of(PRODUCTS))) {
      noClasses()
          .that()
          .resideOutsideOfPackage(product)
          .and()
          .doNotBelongToAnyOf(Products.class)
          .should()
          .dependOnClassesThat()
          .resideInAPackage(product)
          .check(SOURCE);
    }
  }

  @Test
  void onlyTheAppKnowsTheDemo() {
    onlyThese(APP, DEMO).mayUse(DEMO);
  }

  /** Shared code would let the two agree with each other and not with Hermes. */
  @Test
  void theDemoSharesOnlyPlumbingWithTheClient() {
    noClasses()
        .that()
        .resideInAPackage(DEMO)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(packages(LAYERS.subList(0, LAYERS.size() - 1)))
        .check(SOURCE);
  }

  @Test
  void wireJsonStaysOutOfTheDomainAndTheViews() {
    noClasses()
        .that()
        .resideInAnyPackage(
            packages(List.of(List.of("chat", "watchdog", "job", "gateway", "connection", "ui"))))
        .should()
        .dependOnClassesThat()
        .resideInAPackage("com.fasterxml..")
        .check(SOURCE);
  }

  @Test
  void logsGoThroughSlf4j() {
    noClasses()
        .should()
        .accessTargetWhere(
            targetOwner(name("java.util.logging.Logger"))
                .and(target(nameMatching("log.*|severe|warning|info|config|fine.*"))))
        .check(SOURCE);
    noClasses().should().dependOnClassesThat().areAssignableTo(System.Logger.class).check(SOURCE);
    // The composition root sets the levels, those of JavaFX's own log included.
    onlyThese(APP).mayUse("ch.qos.logback..", "java.util.logging..");
    noClasses()
        .that()
        .resideOutsideOfPackage(APP)
        .should(GeneralCodingRules.ACCESS_STANDARD_STREAMS)
        .check(SOURCE);
  }

  @Test
  void onlyTheAppReachesTheFxThreadDirectly() {
    noClasses()
        .that()
        .resideOutsideOfPackage(APP)
        .should()
        .accessTargetWhere(
            targetOwner(name("javafx.application.Platform")).and(target(name("runLater"))))
        .check(SOURCE);
  }

  /** An upgrade of JavaFX can break any of these, so they stay where tests watch for that. */
  @Test
  void onlyOnePackageReachesIntoJavaFx() {
    var others = noClasses().that().resideOutsideOfPackage("wakeline.ui.fxinternals");
    // JNA and the JDK's HTTP server are public APIs that happen to share the prefix.
    others
        .should()
        .dependOnClassesThat(
            resideInAPackage("com.sun..")
                .and(resideOutsideOfPackages("com.sun.jna..", "com.sun.net.httpserver..")))
        .check(SOURCE);
    others
        .should()
        .accessTargetWhere(target(nameMatching("setAccessible|trySetAccessible|privateLookupIn")))
        .check(SOURCE);
  }

  /** The demo stands for another process, and JavaFX's launcher keeps the thread that calls it. */
  @Test
  void workRunsOnALoopOrOnTheBlockingExecutor() {
    noClasses()
        .that()
        .resideOutsideOfPackages("wakeline.loop", DEMO)
        .and()
        .doNotHaveFullyQualifiedName("wakeline.app.Wakeline")
        .should()
        .accessTargetWhere(
            targetOwner(nameMatching("java\\.lang\\.Thread(\\$Builder.*)?"))
                .and(target(nameMatching("start.*|factory"))))
        .orShould()
        .dependOnClassesThat()
        .belongToAnyOf(Executors.class, ThreadPoolExecutor.class, ForkJoinPool.class, Timer.class)
        .check(SOURCE);
  }

  @Test
  void aSearchForAClassNameFindsOneClass() {
    assertThat(SOURCE.stream().filter(JavaClass::isTopLevelClass).map(JavaClass::getSimpleName))
        .filteredOn(name -> !name.equals("package-info"))
        .isNotEmpty()
        .doesNotHaveDuplicates();
  }

  @Test
  void iconsAreMadeInOnePlace() {
    noClasses()
        .that()
        .doNotBelongToAnyOf(Icons.class)
        .should()
        .callConstructorWhere(targetOwner(name(FontIcon.class.getName())))
        .check(SOURCE);
  }

  @Test
  void everyPackageIsNullMarked() {
    assertThat(SOURCE.stream().map(JavaClass::getPackage).distinct())
        .isNotEmpty()
        .allMatch(each -> each.isAnnotatedWith(NullMarked.class), "is @NullMarked");
  }

  private interface Privilege {
    void mayUse(String... packages);
  }

  private static Privilege onlyThese(String... users) {
    return used ->
        noClasses()
            .that()
            .resideOutsideOfPackages(users)
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage(used)
            .check(SOURCE);
  }

  private static String[] packages(List<List<String>> layers) {
    return layers.stream()
        .flatMap(List::stream)
        .map(name -> "wakeline." + name + "..")
        .toArray(String[]::new);
  }
}
