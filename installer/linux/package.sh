# The portable archive and the .deb. The .deb is plain files with no install script: jpackage's own
# scripts fail on a system without a desktop menu, and leave dpkg half-configured.
# shellcheck shell=bash disable=SC2154 # `build` sets the variables.

wakeline_image wakeline --app-version "$version" --icon icons/png/wakeline-256.png
tar --create --gzip --owner=0 --group=0 --file "$dist/wakeline-$version-linux-$(uname -m).tar.gz" \
  --directory "$work" wakeline

if ! command -v dpkg-deb >/dev/null; then
  echo "There is no dpkg-deb here, so only the archive was built." >&2
  return
fi

root=$work/deb
mkdir -p "$root"/{DEBIAN,opt,usr/bin}
cp -a "$image" "$root/opt"
ln -s /opt/wakeline/bin/wakeline "$root/usr/bin/wakeline"
install -D -m 644 -t "$root/usr/share/applications" installer/linux/wakeline.desktop
install -D -m 644 -t "$root/usr/share/icons/hicolor/scalable/apps" icons/wakeline.svg
for size in 16 32 48 64 128 256 512; do
  install -D -m 644 "icons/png/wakeline-$size.png" \
    "$root/usr/share/icons/hicolor/${size}x$size/apps/wakeline.png"
done
install -D -m 644 -t "$root/usr/share/doc/wakeline" README.md
cp -r docs "$root/usr/share/doc/wakeline"

architecture=$(dpkg --print-architecture)
sed -e "s/@VERSION@/$version/" -e "s/@ARCHITECTURE@/$architecture/" \
  -e "s/@SIZE@/$(du -sk "$root" | cut -f1)/" installer/linux/control >"$root/DEBIAN/control"
dpkg-deb --root-owner-group -Zxz --build "$root" "$dist/wakeline_${version}_$architecture.deb"
