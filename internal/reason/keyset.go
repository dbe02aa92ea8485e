package reason

import "clocksbot/solver"

// A KeySet holds some of a keypad's keys.
type KeySet uint16

// SetOf returns the set of these keys.
func SetOf(keys ...solver.Move) (set KeySet) {
	for _, key := range keys {
		set |= 1 << key
	}
	return set
}

// Has reports whether the key is in the set.
func (s KeySet) Has(key solver.Move) bool { return s&SetOf(key) != 0 }

// Keys lists the set in ascending order.
func (s KeySet) Keys() (keys []solver.Move) {
	for key := solver.FirstMove; key <= solver.MaxKeys; key++ {
		if s.Has(key) {
			keys = append(keys, key)
		}
	}
	return keys
}
