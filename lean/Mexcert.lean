import Mexcert.Automata
import Mexcert.Derivation.Axioms
import Mexcert.Derivation.Unfolding
import Mexcert.Invariant
import Mexcert.Load
import Mexcert.MoveArgument
import Mexcert.Period
import Mexcert.Table
