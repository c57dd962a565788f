package play

// NativeSwitch is the variable that turns machine code off.
const NativeSwitch = nativeSwitch

// Natively returns how many trials machine code has finished, and how many it has abandoned.
func (p *Player) Natively() (finished, abandoned int64) {
	return p.accelerator.finished, p.accelerator.abandoned
}

// GaveUp returns why the player has no machine code, if it has tried.
func (p *Player) GaveUp() error { return p.accelerator.gaveUp }
