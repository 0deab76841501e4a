# Turns a folder of jars into a self-contained app. `build` uses it for Wakeline, and `bare` for
# the window that Wakeline is measured against. Keep to bash 3.2, which is what macOS has.
# shellcheck shell=bash

case $(uname -s) in
  Linux) system=linux ;;
  Darwin) system=macos ;;
  MINGW* | MSYS* | CYGWIN*) system=windows ;;
  *) echo "Installers can be built on Linux, macOS and Windows (in Git Bash)." >&2 && exit 1 ;;
esac

work=target/installer

# jdeps finds neither what is loaded by name (locales, charsets, the screen reader's bridge) nor
# optional imports that never run, so the list is kept by hand. The smoke test fails on a gap.
modules=javafx.controls,java.logging,java.management,java.naming,java.sql
modules+=,jdk.accessibility,jdk.charsets,jdk.httpserver,jdk.net,jdk.security.auth,jdk.unsupported
[[ $system != windows ]] || modules+=,jdk.crypto.mscapi

# shellcheck disable=SC2016 # The launcher expands $APPDIR.
jvm_options=(
  '--enable-native-access=javafx.graphics,ALL-UNNAMED'
  -XX:+UseSerialGC -Xms16m -XX:TieredStopAtLevel=1 -XX:-UsePerfData
  # Less inlining cuts the compiler's work by a fifth, and at launch it competes with the window.
  -XX:C1MaxInlineSize=10
  # A full collection, which HeapTrimmer asks for, then returns the free heap to the system at once.
  -XX:-ShrinkHeapInSteps -XX:MaxHeapFreeRatio=40
  # Cached adapters are machine code for the CPU that built them (JDK-8388703).
  -XX:+UnlockDiagnosticVMOptions -XX:-AOTAdapterCaching
  # Or a thread would look for unused locks four times a second.
  -XX:AsyncDeflationInterval=60000
  # Profiles are for the second compiler, which is off, and would only fill the class cache.
  -XX:-AOTRecordTraining -XX:-AOTReplayTraining
  # Mapped where it was made, the cache needs no patching, and its pages stay the file's own.
  -XX:ArchiveRelocationMode=0
  # The JVM's own warnings would land among a command's results. Without the class cache the app
  # is only slower, which is nothing for a user to act on.
  -Xlog:disable '-Xlog:all=warning,aot*=off,cds*=off:stderr'
  # Or each launch would unpack these libraries into a temporary folder.
  '-Dorg.sqlite.lib.path=$APPDIR' '-Djna.boot.library.path=$APPDIR'
)

[[ $system != linux ]] || jvm_options+=(
  # glibc keeps what the compiler has freed unless it is asked for it.
  -XX:TrimNativeHeapInterval=60000
  # Without a GPU this cache of backgrounds takes 8 MB of the heap, and Wakeline's are flat fills.
  -Dprism.disableRegionCaching=true
  # For FontPreloader, and for TextWrappingFix and TextShaping, which correct right-to-left text.
  --add-opens=javafx.graphics/javafx.scene.text=ALL-UNNAMED
  --add-opens=javafx.graphics/com.sun.javafx.{text,font,font.freetype}'=ALL-UNNAMED'
  # For IdlePulseFix, which lets an idle window sleep.
  --add-opens=javafx.graphics/com.sun.{glass.ui,javafx.tk,javafx.tk.quantum}'=ALL-UNNAMED'
)

# An .msi stores local times, so it shifts the jars' in another zone. JarTimes puts them back.
[[ $system != windows ]] || jvm_options+=(-Dwakeline.jarTime=2026-01-01T00:00:00Z)

fail() {
  echo "$1" >&2
  exit 1
}

select_jdk() {
  local jdk
  for jdk in "${JAVA_HOME:-}" /usr/lib/jvm/* /Library/Java/JavaVirtualMachines/*/Contents/Home; do
    [[ $system != windows || -z $jdk ]] || jdk=$(cygpath "$jdk")
    if grep -qs '^JAVA_VERSION="25[."]' "$jdk/release" && [[ -x $jdk/bin/jpackage ]]; then
      export JAVA_HOME=$jdk PATH=$jdk/bin:$PATH
      return
    fi
  done
  fail "The installers need JDK 25. Install one, or point JAVA_HOME at it."
}

# Runs a command on a screen of its own where there is one to be had.
on_a_screen() {
  if [[ $system != linux ]]; then
    "$@"
  elif command -v xvfb-run >/dev/null; then
    env -u WAYLAND_DISPLAY -u DBUS_SESSION_BUS_ADDRESS xvfb-run -a -s '-screen 0 1400x900x24' "$@"
  elif [[ -n ${DISPLAY:-} ]]; then
    "$@"
  else
    fail "The build opens the app once. With no display that needs: apt install xvfb xauth libgtk-3-0"
  fi
}

# unpack JAR FOLDER
unpack() {
  rm -rf "$2" && mkdir -p "$2"
  cp "$1" "$2/packed.jar"
  (cd "$2" && jar -xf packed.jar && rm packed.jar)
}

# link_runtime FOLDER_OF_JAVAFX_JARS
link_runtime() {
  jlink --module-path "$1" --add-modules "$modules" --output "$work/runtime" \
    --no-header-files --no-man-pages --strip-java-debug-attributes
  # JavaFX looks here first, and otherwise copies its libraries into the user's home.
  local libraries=$work/runtime/lib
  [[ $system != windows ]] || libraries=$work/runtime/bin/javafx
  unpack "$1"/javafx-graphics-*.jar "$work/graphics"
  mkdir -p "$libraries"
  find "$work/graphics" -maxdepth 1 \( -name '*.so' -o -name '*.dylib' -o -name '*.dll' \) \
    -exec cp {} "$libraries" \;
}

# make_image NAME FOLDER MAIN_JAR MAIN_CLASS [jpackage options]; sets image, app and launcher.
make_image() {
  local name=$1 input=$2 jar=$3 class=$4 option options=()
  shift 4
  for option in "${jvm_options[@]}"; do
    options+=(--java-options "$option")
  done
  case $system in
    linux) image=$work/$name app=$image/lib/app launcher=$image/bin/$name ;;
    macos) image=$work/$name.app app=$image/Contents/app launcher=$image/Contents/MacOS/$name ;;
    windows) image=$work/$name app=$image/app launcher=$image/$name.exe ;;
  esac
  rm -rf "$image"
  jpackage --type app-image --name "$name" --dest "$work" --runtime-image "$work/runtime" \
    --input "$input" --main-jar "$jar" --main-class "$class" "${options[@]}" "$@"
  # The cache below records the jars' times, and packages keep only whole, even seconds.
  TZ=UTC0 touch -t 202601010000 "$app"/*.jar
}

# run_in_image CLASS [VARIABLE=VALUE]...: runs the image through CLASS, which must exit by itself.
# Every run has the same throwaway home.
run_in_image() {
  local config
  config=$app/$(basename "$launcher" .exe).cfg
  cp "$config" "$scratch/launcher.cfg"
  sed "s/^app.mainclass=.*/app.mainclass=$1/" "$scratch/launcher.cfg" >"$config"
  on_a_screen env WAKELINE_HOME="$scratch/home" WAKELINE_KEYCHAIN=off "${@:2}" "$launcher"
  cp "$scratch/launcher.cfg" "$config"
}

# train_class_cache CLASS [FIRST_CLASS]: saves the classes that a run of CLASS loads, already linked,
# for every later launch. FIRST_CLASS runs before it. Not every JVM notices a jar that has changed
# since, so an image is never patched.
train_class_cache() {
  local config scratch=$PWD/$work/training
  [[ $system != windows ]] || scratch=$(cygpath -m "$scratch")
  rm -rf "$scratch" && mkdir -p "$scratch"
  [[ -z ${2:-} ]] || run_in_image "$2"
  run_in_image "$1" JAVA_TOOL_OPTIONS="-XX:AOTMode=record '-XX:AOTConfiguration=$scratch/classes'"
  JAVA_TOOL_OPTIONS="-XX:AOTMode=create '-XX:AOTConfiguration=$scratch/classes' '-XX:AOTCache=$app/classes.aot'" \
    "$launcher" 2>"$scratch/create.log" || fail "No class cache was made: see $scratch/create.log"
  for config in "$app"/*.cfg; do
    # shellcheck disable=SC2016
    echo 'java-options=-XX:AOTCache=$APPDIR/classes.aot' >>"$config"
  done
}

# write_launch_script FILE: writes a script for Linux that starts the image as jpackage's launcher
# would. That launcher first asks dpkg or rpm, twice, which package it belongs to.
write_launch_script() {
  local name config
  name=$(basename "$launcher") config=$app/$(basename "$launcher").cfg
  # The link gives the process its name.
  ln -s java "$image/lib/runtime/bin/$name"
  cat >"$1" <<SCRIPT
#!/bin/sh
launcher=\$(readlink -f "\$0")
APPDIR=\${launcher%/*/*}/lib/app
# Options that are meant for another JVM may clash with these.
unset JDK_JAVA_OPTIONS
exec "\${APPDIR%/*}/runtime/bin/$name" "-Djpackage.app-path=\$launcher" \\
$(sed -n 's/^java-options=\(.*\)/  "\1" \\/p' "$config")
  -cp "$(sed -n 's/^app.classpath=//p' "$config" | paste -sd:)" \\
  '$(sed -n 's/^app.mainclass=//p' "$config")' "\$@"
SCRIPT
  chmod 755 "$1"
}
