#!/bin/bash
# Makes the files in this folder with ffmpeg, lame, flac and oggenc. Each holds
# the half second that sweep, in song_test.go, works out.
set -eu
cd "$(dirname "$0")"
wav=$(mktemp -d)/sweep.wav
sweep() { # rate, channels, codec
	ffmpeg -v error -y -f lavfi -i "aevalsrc=0.4*sin(2*PI*(200+2000*t)*t)|0.2*sin(2*PI*(1500-1000*t)*t):s=$1:d=0.5" \
		-af "pan=$2" -c:a "${3:-pcm_s16le}" -bitexact "$wav"
}
encode() { ffmpeg -v error -y -i "$wav" "${@:1:$#-1}" -bitexact "${!#}"; } # options, then the file
stereo='stereo|c0=c0|c1=c1' mono='mono|c0=c0'

sweep 44100 "$stereo"
lame --quiet -b 96 --resample 44.1 --id3v2-only --id3v2-utf16 --tt 'Café 金魚' "$wav" cbr.mp3
oggenc --quiet --serial 1 -t 'Café 金魚' "$wav" -o stereo.ogg
flac --silent -f --no-padding -b 1152 -T 'title=Café 金魚' "$wav" -o 16.flac
ffmpeg -v error -y -i "$wav" -c:a libvorbis -q:a 8 -page_duration 40000 -bitexact paged.ogg
encode -t 0.1 refused.wma
encode -t 0.1 -b:a 64k refused.mp2
cover=$(dirname "$wav")/cover.png
ffmpeg -v error -f lavfi -i 'color=red:s=60x20,drawbox=x=20:w=20:c=blue:t=fill' -frames 1 "$cover"
tags=(-metadata 'title=Café 金魚' -metadata artist=Zoë -metadata album=Ponds -metadata track=3/12 -metadata disc=2/2)
tagged() { encode "${tags[@]}" "$@"; }
covered() { encode -i "$cover" -map 0 -map 1 -c:v copy -disposition:v attached_pic "${tags[@]}" "$@"; }
filmed() { encode -f lavfi -i color=s=16x16:r=10:d=0.5 "$@"; }
covered -b:a 160k aac.m4a
covered -b:a 96k covered.mp3
filmed -b:a 160k -c:v mpeg4 -movflags faststart video.mp4
filmed -b:a 160k -c:v mpeg4 video.mov
filmed -c:a libvorbis -c:v libtheora video.ogv
encode -c:a libmp3lame -b:a 96k mp3.mp4
encode -b:a 160k -movflags empty_moov -frag_duration 100000 unprimed-fragments.m4a
encode -b:a 160k unprimed.aac
encode -c:a aac -b:a 160k unprimed-aac.mka
tagged stereo.opus
tagged opus.webm
encode -c:a libopus opus.mp4
encode -c:a libvorbis -q:a 6 vorbis.webm
sweep 22050 "$stereo"
lame --quiet -V 2 --resample 22.05 "$wav" vbr.mp3
encode -c:a alac alac.m4a
sweep 8000 "$mono"
lame --quiet -b 32 --resample 8 "$wav" 8k-mono.mp3
oggenc --quiet --serial 1 "$wav" -o 8k-mono.ogg
covered -metadata_header_padding 0 covered.flac
tagged flac-mono.oga
tagged -c:a flac flac-mono.mka
tagged -write_id3v2 1 mono.aiff
encode -c:a pcm_f32be float-mono.aifc
encode -c:a pcm_mulaw mulaw.aifc
encode -c:a pcm_alaw alaw.wav
# Each of these has the word PRIVATE in every place that ffmpeg will put it, and the sound of no other.
notes=$(dirname "$wav")/notes.srt
printf '1\n00:00:00,000 --> 00:00:00,400\nPRIVATE\n' >"$notes"
printf PRIVATE >>"$cover"
marks=(-metadata title=Open -metadata album=PRIVATE -metadata comment=PRIVATE -metadata location=+12.3400+056.7800/ -metadata:s:a title=PRIVATE)
marked() { ffmpeg -v error -y -i "$wav" "${@:1:$#-1}" "${marks[@]}" "marked.${!#}"; } # options, then the ending
others=(-i "$cover" -i "$notes" -map 0 -map 1 -map 2 -c:v copy)
marked "${others[@]}" -c:s mov_text -c:a aac mp4
marked "${others[@]}" -c:a libopus -attach "$notes" -metadata:s:t mimetype=text/plain mkv
marked -i "$cover" -map 0 -map 1 -c:v copy -write_id3v1 1 mp3
marked -i "$cover" -map 0 -map 1 -c:v copy -disposition:v attached_pic -metadata_header_padding 64 flac
marked -write_id3v2 1 -write_apetag 1 aac
marked -c:a pcm_u8 -write_bext 1 -metadata description=PRIVATE wav
marked -c:a pcm_s8 -write_id3v2 1 aiff
marks+=(-metadata:s:a title=Open)
marked ogg
marked opus
marked oga
sweep 8000 "$mono" pcm_s32le
flac --silent -f --no-padding "$wav" -o 32-mono.flac
encode -c:a alac -sample_fmt s32p alac-24-mono.m4a
# The left of the sweep in the centre and behind on the left, its right in front on the right, and a roar of low effects.
sweep 16000 '5.1|FC=0.7*c0|BL=0.7*c0|FR=c1|LFE=c0'
encode -b:a 200k surround-aac.m4a
encode -c:a alac surround-alac.m4a
encode -metadata_header_padding 0 surround.flac
encode -b:a 300k surround.opus
encode -q:a 8 surround.ogg
sweep 96000 "$mono" pcm_s24le
ffmpeg -v error -i "$wav" -bitexact -f flac -metadata_header_padding 0 - >24-mono-streamed.flac
rm -r "$(dirname "$wav")"
