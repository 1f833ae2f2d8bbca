#!/bin/sh
# Makes the files in this folder with sox, lame, ffmpeg and perl. Each .want is
# what ffmpeg decodes from the .mp3 beside it: every 17th frame, as two floats.
set -eu
cd "$(dirname "$0")"
wav=$(mktemp -d)/hits.wav
# Sharp hits after quiet, so that the encoder uses every shape of block.
sox -R -n -r 44100 -c 2 -b 16 "$wav" synth 0.15 pinknoise whitenoise synth 0.15 saw mix 220 saw mix 330 \
	fade l 0 0.15 0.14 remix 1v0.6,2v0.1 1v0.5,2v0.2 repeat 2
lame --quiet -V 4 --resample 44.1 "$wav" mpeg1-vbr.mp3
lame --quiet -b 128 -m s -p --resample 48 "$wav" mpeg1-checksums.mp3
lame --quiet -b 32 --resample 22.05 "$wav" mpeg2-padded.mp3
lame --quiet -V 2 --resample 11.025 "$wav" mpeg25-11k.mp3
lame --quiet -b 32 -m m --resample 8 "$wav" mpeg25-8k-mono.mp3
# No encoder at hand writes intensity stereo, so set its bit in ordinary frames.
intensity() { # bit rate, sample rate, bytes in a frame, name
	lame --quiet -t -b "$1" --resample "$2" "$wav" - |
		perl -e 'binmode STDIN; binmode STDOUT; $/ = \('"$3"'); while (<STDIN>) { vec($_, 3, 8) |= 0x10; print }' >"$4"
}
intensity 64 32 288 mpeg1-intensity.mp3
intensity 32 16 144 mpeg2-intensity.mp3
for mp3 in *.mp3; do
	case $mp3 in *mono*) right=c0 ;; *) right=c1 ;; esac
	ffmpeg -v error -i "$mp3" -af "pan=stereo|c0=c0|c1=$right" -f f32le - |
		perl -e 'binmode STDIN; binmode STDOUT; $/ = \136; print substr($_, 0, 8) while <STDIN>' >"${mp3%.mp3}.want"
done
rm -r "$(dirname "$wav")"
