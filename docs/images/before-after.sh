#!/bin/sh
# Makes before-after.png: the left half of each stand-in as a game magnifies it (bilinear), and the
# right half baked. Needs ImageMagick and the DejaVu fonts.
#   docs/images/before-after.sh [PATH/TO/sunbake]
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
sunbake=${1:-$root/build/bin/sunbake}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$sunbake" bake "$root"/testdata/sun*.tga -o "$work" --format png --quiet

# tile NAME SPAN DOWN GAIN: SPAN texels across, about a point DOWN texels below the middle, with
# both halves GAIN times as bright.
tile() {
  name=$1 side=$((8 * $2)) down=$((8 * $3)) gain=$4
  convert \( "$root/testdata/$name.tga" -auto-orient -filter Triangle -resize 800% \) \
    "$work/$name.png" -alpha off +repage \
    -gravity Center -crop "${side}x$side+0$(printf %+d $down)" +repage \
    -resize 298x298 -evaluate Multiply "$gain" \
    \( -clone 0 -gravity West -crop 149x298+0+0 +repage \) \
    \( -clone 1 -gravity East -crop 149x298+0+0 +repage \) -delete 0,1 +append +repage \
    -font DejaVu-Sans -pointsize 13 -fill '#d8dce6' -stroke none \
    -gravity NorthWest -annotate +9+8 source -gravity NorthEast -annotate +9+8 baked \
    -gravity SouthEast -annotate +9+8 "$([ "$gain" = 1 ] || echo "exposure ×$gain")" \
    -stroke '#ffffff70' -draw 'line 149,0 149,9' -draw 'line 149,288 149,297' \
    -bordercolor '#2a303d' -border 1 miff:-
}

{
  tile sunflare1 56 0 1
  tile sunlayer1 60 0 1
  tile sunflare2 56 0 2
} | convert miff:- +append "$work/top.miff"
{
  tile sunflare3 112 0 3
  tile sunlayer2 72 0 1.5
  tile sunflare4 72 -88 4
} | convert miff:- +append "$work/bottom.miff"
convert "$work/top.miff" "$work/bottom.miff" -append +repage -depth 8 -strip \
  "PNG24:$root/docs/images/before-after.png"
