package sound

import (
	"context"

	"shoal/sound/internal/synth"
)

// A kit is the sounds that a mixer always has at hand. It never changes.
type kit struct {
	loop, clicks *clip
	effects      map[Effect][][]int16 // a sound for each Cue.Step
}

// A clip is a short sound, whole in memory.
type clip struct{ samples []int16 }

// withLoop returns the kit with its quiet loop, which takes a phone many seconds to make.
func (k kit) withLoop(ctx context.Context) (*kit, error) {
	loop, err := synth.Shallows().Render(ctx)
	k.loop = &clip{loop}
	return &k, err
}

// loadKit makes all but the loop.
func loadKit(ctx context.Context) (*kit, error) {
	k := &kit{clicks: &clip{synth.Click()}, effects: map[Effect][][]int16{}}
	for effect, steps := range map[Effect][]synth.Score{
		Gulp:    {synth.Gulp()},
		Golden:  {synth.Golden()},
		Streak:  synth.Streak(),
		Dash:    {synth.Dash()},
		Sting:   {synth.Sting()},
		Bump:    {synth.Bump()},
		Burst:   {synth.Burst()},
		Starve:  {synth.Starve()},
		Arrive:  {synth.Arrive()},
		Leave:   {synth.Leave()},
		Chat:    {synth.Chat()},
		Tick:    {synth.Tick()},
		Fanfare: {synth.Fanfare()},
		OnBeat:  synth.OnBeat(),
		FullRun: {synth.FullRun()},
		Herald:  {synth.Herald()},
		Jaws:    {synth.Jaws()},
		Catch:   {synth.Catch()},
		Rescue:  {synth.Rescue()},
	} {
		for _, score := range steps {
			samples, err := score.Render(ctx)
			if err != nil {
				return nil, err
			}
			k.effects[effect] = append(k.effects[effect], samples)
		}
	}
	return k, nil
}

// effect returns the sound for a cue. A step past the top of the scale stays there.
func (k *kit) effect(cue Cue) []int16 {
	steps := k.effects[cue.Effect]
	if len(steps) == 0 {
		return nil
	}
	return steps[max(0, min(cue.Step, len(steps)-1))]
}
