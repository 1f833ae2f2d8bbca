#!/bin/sh
# Makes the files in this folder with ffmpeg, lame, flac and oggenc. Each holds
# the half second that sweep, in song_test.go, works out.
set -eu
cd "$(dirname "$0")"
wav=$(mktemp -d)/sweep.wav
sweep() { # rate, channels, codec
	ffmpeg -v error -y -f lavfi -i "aevalsrc=0.4*sin(2*PI*(200+2000*t)*t)|0.2*sin(2*PI*(1500-1000*t)*t):s=$1:d=0.5" \
		-af "pan=$2" -c:a "${3:-pcm_s16le}" -bitexact "$wav"
}
stereo='stereo|c0=c0|c1=c1' mono='mono|c0=c0'

sweep 44100 "$stereo"
lame --quiet -b 96 --resample 44.1 --id3v2-only --id3v2-utf16 --tt 'Café 金魚' "$wav" cbr.mp3
oggenc --quiet --serial 1 -t 'Café 金魚' "$wav" -o stereo.ogg
flac --silent -f --no-padding -b 1152 -T 'title=Café 金魚' "$wav" -o 16.flac
ffmpeg -v error -y -i "$wav" -c:a libvorbis -q:a 8 -page_duration 40000 -bitexact paged.ogg
ffmpeg -v error -y -i "$wav" -t 0.1 -bitexact refused.m4a -t 0.1 -bitexact refused.aac \
	-t 0.1 -bitexact refused.opus -t 0.1 -bitexact refused.wma -t 0.1 -b:a 64k -bitexact refused.mp2
sweep 22050 "$stereo"
lame --quiet -V 2 --resample 22.05 "$wav" vbr.mp3
sweep 8000 "$mono"
lame --quiet -b 32 --resample 8 "$wav" 8k-mono.mp3
oggenc --quiet --serial 1 "$wav" -o 8k-mono.ogg
sweep 96000 "$mono" pcm_s24le
ffmpeg -v error -i "$wav" -bitexact -f flac -metadata_header_padding 0 - >24-mono-streamed.flac
rm -r "$(dirname "$wav")"
