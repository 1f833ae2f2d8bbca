package ui

import (
	"math"

	"shoal/game/internal/pond"
)

// Icons for controls.
var (
	Calibrate  = &Icon{stroke(4, 10, 4, 14), stroke(8, 7, 8, 17), stroke(12, 3.5, 12, 20.5), stroke(16, 8, 16, 16), stroke(20, 10.5, 20, 13.5)}
	Check      = &Icon{stroke(5, 12.5, 10, 17.5, 19, 7).wide(1.3)}
	Close      = &Icon{stroke(6.5, 6.5, 17.5, 17.5), stroke(17.5, 6.5, 6.5, 17.5)}
	Copy       = &Icon{stroke(9, 9, 20, 9, 20, 20, 9, 20, 9, 9), stroke(5, 15, 4, 15, 4, 4, 15, 4, 15, 5)}
	Crown      = &Icon{crown.fill()}
	Crowning   = &Icon{crown}
	Door       = &Icon{stroke(10, 4, 5, 4, 5, 20, 10, 20), stroke(10, 12, 20, 12), stroke(16, 8, 20, 12, 16, 16)}
	Earlier    = &Icon{stroke(6, 15, 12, 9, 18, 15)}
	Eye        = &Icon{arc(12, 17, 11, 0.575, 0.925), arc(12, 7, 11, 0.075, 0.425), disc(12, 12, 2.8)}
	EyeShut    = &Icon{arc(12, 4, 11, 0.085, 0.415), stroke(12, 15, 12, 18.5), stroke(6.5, 13.7, 4.7, 16.7), stroke(17.5, 13.7, 19.3, 16.7)}
	Folder     = &Icon{stroke(3, 19, 3, 5, 9, 5, 11.5, 8, 21, 8, 21, 19, 3, 19)}
	Hushed     = &Icon{(*Speech)[0], (*Speech)[1], stroke(9, 8.5, 15, 14.5), stroke(15, 8.5, 9, 14.5)}
	Lock       = &Icon{solid(6, 12, 18, 12, 18, 20, 6, 20), arc(12, 8, 4, 0.5, 1), stroke(8, 8, 8, 12), stroke(16, 8, 16, 12)}
	Muted      = &Icon{speaker, stroke(16, 9.5, 21, 14.5), stroke(21, 9.5, 16, 14.5)}
	Next       = &Icon{stroke(9, 6, 15, 12, 9, 18)}
	Note       = &Icon{disc(6.5, 18, 3.3), disc(16.5, 16, 3.3), stroke(8.8, 18, 8.8, 6), stroke(18.8, 16, 18.8, 4), solid(8.8, 6, 18.8, 4, 18.8, 6, 8.8, 8)}
	Pause      = &Icon{stroke(8.5, 6, 8.5, 18).wide(1.8), stroke(15.5, 6, 15.5, 18).wide(1.8)}
	Pencil     = &Icon{stroke(4.5, 19.5, 5.5, 14.5, 16, 4, 20, 8, 9.5, 18.5, 4.5, 19.5), stroke(13.5, 6.5, 17.5, 10.5)}
	People     = &Icon{arc(9, 8, 3.5, 0, 1), arc(9, 21, 6.5, 0.52, 0.98), arc(15, 8, 3.5, -0.2, 0.2), arc(15.5, 21, 6.5, 0.81, 0.98)}
	Phone      = &Icon{stroke(7, 3, 17, 3, 17, 21, 7, 21, 7, 3), disc(12, 17.5, 1.2)}
	Television = &Icon{stroke(3, 5, 21, 5, 21, 16, 3, 16, 3, 5), stroke(8, 20, 16, 20)}
	Play       = &Icon{solid(8, 5.5, 19, 12, 8, 18.5)}
	Plus       = &Icon{stroke(12, 5, 12, 19), stroke(5, 12, 19, 12)}
	Podium     = &Icon{stroke(9, 19, 9, 6, 15, 6, 15, 19), stroke(9, 11, 3, 11, 3, 19, 21, 19, 21, 14, 15, 14)}
	Previous   = &Icon{stroke(15, 6, 9, 12, 15, 18)}
	Return     = &Icon{arc(12, 12.5, 7.5, 0.58, 1.42), stroke(4.5, 4.5, 4.5, 9.5, 9.5, 9.5)}
	Skip       = &Icon{solid(6, 6.5, 14.5, 12, 6, 17.5), stroke(18, 6, 18, 18)}
	Sliders    = &Icon{stroke(4, 7, 20, 7), stroke(4, 17, 20, 17), disc(9, 7, 3.2), disc(15, 17, 3.2)}
	Sound      = &Icon{speaker, arc(12, 12, 4.5, -0.11, 0.11), arc(12, 12, 8.8, -0.125, 0.125)}
	Speech     = &Icon{arc(12, 11.5, 8.5, 0.42, 1.32), stroke(4.55, 15.6, 3.3, 20.5, 8.4, 19.2)}
	Warning    = &Icon{arc(12, 12, 9, 0, 1), stroke(12, 7.5, 12, 12.5), disc(12, 16.3, 1.3)}

	crown   = stroke(5, 18, 3, 7.5, 8.5, 12, 12, 5, 15.5, 12, 21, 7.5, 19, 18, 5, 18)
	speaker = solid(3.5, 10, 7, 10, 11.5, 6, 11.5, 18, 7, 14, 3.5, 14)
)

// Icons for things in the water.
var (
	Dart      = &Icon{stroke(5, 6, 11, 12, 5, 18), stroke(13, 6, 19, 12, 13, 18)}
	Fish      = &Icon{arc(14.5, 16.2, 8.3, 0.585, 0.915).fill(), arc(14.5, 7.8, 8.3, 0.085, 0.415).fill(), solid(8.5, 12, 2.5, 7.5, 4, 12, 2.5, 16.5)}
	Food      = &Icon{disc(7, 15.5, 3.6), disc(13, 6.5, 3), disc(18, 16, 2.4)}
	Jelly     = &Icon{arc(12, 11, 7, 0.5, 1).fill(), stroke(7.5, 14, 6.5, 17, 7.5, 20), stroke(12, 14, 11.3, 17.5, 12.3, 21.5), stroke(16.5, 14, 17.3, 17, 16.5, 20)}
	Pearl     = &Icon{disc(12, 9, 5), arc(12, 9.5, 10, 0.06, 0.44).wide(1.3)}
	Round     = &Icon{disc(12, 12, 7.5)}
	Lifebuoy  = &Icon{arc(12, 12, 9.5, 0, 1), arc(12, 12, 4, 0, 1), stroke(5.5, 5.5, 9, 9), stroke(18.5, 5.5, 15, 9), stroke(5.5, 18.5, 9, 15), stroke(18.5, 18.5, 15, 15)}
	Heart     = &Icon{disc(7.4, 9, 5.4), disc(16.6, 9, 5.4), solid(4.2, 12.1, 12, 9, 19.8, 12.1, 12, 20.2)}
	Star      = &Icon{star.fill()}
	EmptyStar = &Icon{star.wide(0.6)}
	Moon      = &Icon{crescent()}
	Sun       = sun()
	Waves     = &Icon{stroke(3, 9, 7.5, 6, 12, 9, 16.5, 6, 21, 9), stroke(3, 18, 7.5, 15, 12, 18, 16.5, 15, 21, 18)}

	star = stroke(12, 3, 14.7, 9, 21, 9.6, 16.2, 14, 17.6, 20.3, 12, 17, 6.4, 20.3, 7.8, 14, 3, 9.6, 9.3, 9, 12, 3)

	// The tail of a speech bubble, from the icon's centre.
	TailDown  = &Icon{solid(2, 12, 22, 12, 12, 23).wide(0)}
	TailLeft  = &Icon{solid(12, 2, 12, 22, 1, 12).wide(0)}
	TailRight = &Icon{solid(12, 2, 12, 22, 23, 12).wide(0)}
	TailUp    = &Icon{solid(2, 12, 22, 12, 12, 1).wide(0)}
)

// A face, and the features to draw on it.
var (
	Face     = &Icon{disc(12, 12, 11)}
	Laughing = &Icon{arc(8, 10, 2, 0.53, 0.97).wide(0.8), arc(16, 10, 2, 0.53, 0.97).wide(0.8), arc(12, 13.6, 4.8, 0, 0.5).fill().wide(0.6)}
	Amazed   = &Icon{disc(8, 9, 1.7), disc(16, 9, 1.7), stroke(12, 15.3, 12, 16.7).wide(2.6)}
	Sorry    = &Icon{disc(8.3, 11, 1.4), disc(15.7, 11, 1.4), arc(12, 20, 4.6, 0.61, 0.89).wide(0.8), stroke(6, 8.3, 9, 7).wide(0.6), stroke(18, 8.3, 15, 7).wide(0.6)}
)

func sun() *Icon {
	icon, centre := Icon{disc(12, 12, 5.2)}, Point{X: 12, Y: 12}
	for ray := range 8 {
		way := pond.Polar(float64(ray)*math.Pi/4, 1)
		icon = append(icon, part{path: []Point{centre.Add(way.Scale(8.2)), centre.Add(way.Scale(10.5))}, pen: 1})
	}
	return &icon
}

func crescent() part {
	outer := arc(13, 12, 9, 0.17, 0.83)
	outer.path = append(outer.path, arc(18.5, 12, 8, 0.725, 0.275).path...)
	return outer.fill().wide(0.5)
}

// Icons for songs.
var (
	Microphone = &Icon{stroke(12, 6, 12, 11).wide(3), arc(12, 11, 6.5, 0, 0.5), stroke(12, 17.5, 12, 21)}
	Metronome  = &Icon{stroke(9.5, 4, 14.5, 4, 19, 20, 5, 20, 9.5, 4), stroke(12, 16, 19.5, 7)}
	Playlist   = &Icon{stroke(4, 6, 20, 6), stroke(4, 12, 20, 12), stroke(4, 18, 13, 18)}
	Save       = &Icon{stroke(12, 4, 12, 15), stroke(7.5, 11, 12, 15.5, 16.5, 11), stroke(5, 20, 19, 20)}
	Shuffle    = &Icon{
		stroke(3, 7, 7, 7, 15, 17, 20, 17), stroke(3, 17, 7, 17, 15, 7, 20, 7),
		stroke(18, 4, 21, 7, 18, 10), stroke(18, 14, 21, 17, 18, 20),
	}
)
