# The portable archive, the .deb and the .rpm. The packages are plain files with no install script:
# jpackage's own scripts fail on a system without a desktop menu, and leave dpkg half-configured.
# shellcheck shell=bash disable=SC2154 # `build` sets the variables.

wakeline_image wakeline --app-version "$version" --icon icons/png/wakeline-256.png
write_launch_script "$launcher"
rm "$image/lib/libapplauncher.so"
tar --create --gzip --owner=0 --group=0 --file "$dist/wakeline-$version-linux-$(uname -m).tar.gz" \
  --directory "$work" wakeline

root=$work/root
mkdir -p "$root"/{opt,usr/bin}
cp -a "$image" "$root/opt"
ln -s /opt/wakeline/bin/wakeline "$root/usr/bin/wakeline"
install -D -m 644 -t "$root/usr/share/applications" installer/linux/wakeline.desktop
install -D -m 644 -t "$root/usr/share/icons/hicolor/scalable/apps" icons/wakeline.svg
for size in 16 32 48 64 128 256 512; do
  install -D -m 644 "icons/png/wakeline-$size.png" \
    "$root/usr/share/icons/hicolor/${size}x$size/apps/wakeline.png"
done
install -D -m 644 -t "$root/usr/share/doc/wakeline" README.md CHANGELOG.md "$notices"
cp -r docs "$root/usr/share/doc/wakeline"

if command -v rpmbuild >/dev/null; then
  rpmbuild -bb --quiet --define "_topdir $PWD/$work/rpm" --define "tree $PWD/$root" \
    --define "app_version $version" installer/linux/wakeline.spec
  mv "$work"/rpm/RPMS/*/*.rpm "$dist"
else
  echo "There is no rpmbuild here, so no .rpm was built." >&2
fi

if command -v dpkg-deb >/dev/null; then
  architecture=$(dpkg --print-architecture)
  mkdir "$root/DEBIAN"
  sed -e "s/@VERSION@/$version/" -e "s/@ARCHITECTURE@/$architecture/" \
    -e "s/@SIZE@/$(du -sk "$root" | cut -f1)/" installer/linux/control >"$root/DEBIAN/control"
  dpkg-deb --root-owner-group -Zxz --build "$root" "$dist/wakeline_${version}_$architecture.deb"
else
  echo "There is no dpkg-deb here, so no .deb was built." >&2
fi
