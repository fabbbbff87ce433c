import Mexcert.Substitution

/-!
# A tree about codes, read as one about lists

Read in this second way, a tree unfolds to the text of a theorem about lists. The two readings agree on a tree that
uses a code only for its entries or as a coordinate.
-/
namespace Mexcert

theorem Range.contains_of_mem {range : Range} {ends u} (member : u ∈ range.values ends) : range.contains ends u :=
  (Range.mem_values (by cases range <;> first | rfl | cases member)).1 member

/-- A number or a list. The other component is of no interest. -/
abbrev Cell := Int × List Int

/-- Like a `Model`, for positions that have lists in them. -/
structure Reading where
  function : Symbol → List Cell → Int
  predicate : Symbol → List Cell → Prop

def Reading.plain : Reading := ⟨fun _ _ => 0, fun _ _ => False⟩

section
variable (reading : Reading)

mutual
noncomputable def Term.read (env : List Cell) : Term → Cell
  | .number value => (value, [])
  | .var place => env.getD place (0, [])
  | .apply operation a b =>
    (if operation = .entry then nth (a.read env).2 (b.read env).1 else operation.value (a.read env).1 (b.read env).1, [])
  | .ite test yes no => (select (test.read env) (yes.read env).1 (no.read env).1, [])
  | .fold fold range ends body =>
    let values := range.values ((ends.read env).map (·.1))
    (fold.value values fun u => (body.read ((u, []) :: env)).1, values.map fun u => (body.read ((u, []) :: env)).1)
  | .pick pick body => (pick.value fun u => body.read ((u, []) :: env), [])
  | .shaped .. => (0, [])
  | .recur arities index bodies arguments =>
    (recurring arities (fun model env => bodies.values model env) index ((arguments.read env).map (·.1)), [])
  | .call symbol arguments => (reading.function symbol (arguments.read env), [])

noncomputable def Terms.read (env : List Cell) : Terms → List Cell
  | .nil => []
  | .cons head tail => head.read env :: tail.read env

noncomputable def Formula.read (env : List Cell) : Formula → Prop
  | .truth true => True
  | .truth false => False
  | .compare relation a b => relation.holds (a.read env).1 (b.read env).1
  | .not a => ¬ a.read env
  | .connect connective a b => connective.holds (a.read env) (b.read env)
  | .ite test yes no => select (test.read env) (yes.read env) (no.read env)
  | .quantify quantifier range ends body =>
    quantifier.holds (range.contains ((ends.read env).map (·.1))) fun u => body.read ((u, []) :: env)
  | .atom symbol arguments => reading.predicate symbol (arguments.read env)
end
end

/-! ## Which trees may be read in both ways -/

/-- What a variable or a coordinate stands for. -/
inductive Kind
  | number
  /-- A number from 1 to the length of the lists. -/
  | index
  /-- The result of a move may have a negative entry, but a variable has none. -/
  | list (isNatural : Bool)
  deriving DecidableEq

structure Coding where
  /-- For each coordinate, whether it is a list. -/
  lists : List Bool
  /-- That of all the lists, as a term in the parameters. -/
  length : Term
  /-- A code may have any entries past the end of its list, so no tree may look there. Otherwise they are 0. -/
  hasTails : Bool

def Term.isArithmetic : Term → Bool
  | .number _ | .var _ => true
  | .apply _ a b => a.isArithmetic && b.isArithmetic
  | _ => false

theorem Term.value_arithmetic {model env} {term : Term} (h : term.isArithmetic) :
    term.value model env = term.value .plain env := by
  fun_induction isArithmetic <;> simp_all

namespace Coding
variable (coding : Coding)

def kinds (isNatural : Bool) : List Kind := coding.lists.map fun isList => bif isList then .list isNatural else .number

/-- The kind of the variable of a range. -/
def kindOf (kinds : List Kind) (range : Range) (ends : Terms) : Kind :=
  if coding.length.isArithmetic ∧ range = .closed ∧ ends = .cons (.number 1) (.cons (coding.length.lift kinds.length) .nil)
  then .index else .number

end Coding

def Term.isVariable (kinds : List Kind) (kind : Kind) : Term → Bool
  | .var place => kinds.getD place .number = kind
  | _ => false

section
variable (coding : Coding)

mutual
def Term.isNumber (kinds : List Kind) : Term → Bool
  | .number _ => true
  | .var place => kinds.getD place .number = .number || kinds.getD place .number = .index
  | .apply operation a b =>
    b.isNumber kinds && if operation = .entry
      then a.isVariable kinds (.list true) && (!coding.hasTails || b.isVariable kinds .index) else a.isNumber kinds
  | .ite test yes no => test.isReadable kinds && yes.isNumber kinds && no.isNumber kinds
  | .fold fold range ends body =>
    fold ≠ .code && ends.areNumbers kinds && body.isNumber (coding.kindOf kinds range ends :: kinds)
  | .pick _ body => body.isReadable (.number :: kinds)
  | .shaped .. => false
  | .recur _ _ _ arguments => arguments.areNumbers kinds
  | .call _ arguments => arguments.arePosition kinds coding.lists
termination_by structural term => term

def Term.isList (kinds : List Kind) : Term → Bool
  | .var place => kinds.getD place .number = .list true
  | .fold fold range ends body =>
    fold = .code && coding.kindOf kinds range ends = .index && ends.areNumbers kinds && body.isNumber (.index :: kinds)
  | _ => false
termination_by structural term => term

def Terms.areNumbers (kinds : List Kind) : Terms → Bool
  | .nil => true
  | .cons head tail => head.isNumber kinds && tail.areNumbers kinds
termination_by structural terms => terms

def Terms.arePosition (kinds : List Kind) (lists : List Bool) : Terms → Bool
  | .nil => lists.isEmpty
  | .cons head tail =>
    !lists.isEmpty && (bif lists.headD false then head.isList kinds else head.isNumber kinds) &&
      tail.arePosition kinds lists.tail
termination_by structural terms => terms

def Formula.isReadable (kinds : List Kind) : Formula → Bool
  | .truth _ => true
  | .compare _ a b => a.isNumber kinds && b.isNumber kinds
  | .not a => a.isReadable kinds
  | .connect _ a b => a.isReadable kinds && b.isReadable kinds
  | .ite test yes no => test.isReadable kinds && yes.isReadable kinds && no.isReadable kinds
  | .quantify _ range ends body => ends.areNumbers kinds && body.isReadable (coding.kindOf kinds range ends :: kinds)
  | .atom _ arguments => arguments.arePosition kinds coding.lists
termination_by structural formula => formula
end
end

/-! ## The readings agree -/

/-- The code stands for the cell, where lists have the length `n`. -/
def Kind.Stands (hasTails : Bool) (n : Int) (cell : Cell) (code : Int) : Kind → Prop
  | number => cell.1 = code
  | index => cell.1 = code ∧ 1 ≤ code ∧ code ≤ n
  | list isNatural => cell.2.length = n ∧ (isNatural → 0 ≤ code) ∧ (0 ≤ code ↔ ∀ h ∈ cell.2, 0 ≤ h) ∧
    (0 ≤ code → ∀ i, (hasTails → 1 ≤ i ∧ i ≤ n) → Code.entry code i = nth cell.2 i)

theorem Kind.stands_of {hasTails isNatural} {n : Int} {cell : Cell} (sized : cell.2.length = n)
    (natural : isNatural = true → ∀ h ∈ cell.2, 0 ≤ h) : (list isNatural).Stands hasTails n cell (Code.of cell.2) :=
  ⟨sized, fun h => Code.of_nonneg.2 (natural h), Code.of_nonneg, fun h i _ => Code.entry_of (Code.of_nonneg.1 h) i⟩

/-- So it is for each of the kinds. After them come these numbers. -/
inductive Stand (hasTails : Bool) (n : Int) (numbers : List Int) : List Kind → List Cell → List Int → Prop
  | nil : Stand hasTails n numbers [] (numbers.map (·, [])) numbers
  | cons {kind cell code kinds cells codes} : Kind.Stands hasTails n cell code kind →
      Stand hasTails n numbers kinds cells codes → Stand hasTails n numbers (kind :: kinds) (cell :: cells) (code :: codes)

namespace Stand
variable {hasTails : Bool} {n : Int} {numbers codes : List Int} {kinds : List Kind} {cells : List Cell}

theorem at_ (stand : Stand hasTails n numbers kinds cells codes) (place : Nat) :
    (kinds.getD place .number).Stands hasTails n (cells.getD place (0, [])) (codes.getD place 0) := by
  induction stand generalizing place with
  | nil => cases found : numbers[place]? <;> simp [Kind.Stands, found]
  | cons head _ ih => cases place with
    | zero => exact head
    | succ place => exact ih place

theorem drop (stand : Stand hasTails n numbers kinds cells codes) : codes.drop kinds.length = numbers := by
  induction stand <;> simp [*]

theorem append (stand : Stand hasTails n [] kinds cells codes) (numbers : List Int) :
    Stand hasTails n numbers kinds (cells ++ numbers.map (·, [])) (codes ++ numbers) := by
  induction stand with
  | nil => exact .nil
  | cons head _ ih => exact .cons head ih

end Stand

/-- All that stays the same throughout a tree. -/
structure Coding.Agree (coding : Coding) (reading : Reading) (model : Model) (params : List Int) (n : Int) : Prop where
  length : coding.length.value .plain params = n
  natural : 0 ≤ n
  symbols {cells codes} (symbol) : Stand coding.hasTails n [] (coding.kinds false) cells codes →
    reading.function symbol cells = model.function symbol codes ∧
      (reading.predicate symbol cells ↔ model.predicate symbol codes)

variable {coding : Coding} {reading : Reading} {model : Model} {params : List Int} {n : Int}

private theorem of_index {kinds cells codes range ends} (agree : coding.Agree reading model params n)
    (stand : Stand coding.hasTails n params kinds cells codes) (h : coding.kindOf kinds range ends = .index) :
    range = .closed ∧ ends.values model codes = [1, n] := by
  unfold Coding.kindOf at h
  split at h
  next shape =>
    obtain ⟨arithmetic, rfl, rfl⟩ := shape
    simp [stand.drop, Term.value_arithmetic (model := model) arithmetic, agree.length]
  next => cases h

theorem Stand.under {kinds cells codes range ends u} (stand : Stand coding.hasTails n params kinds cells codes)
    (agree : coding.Agree reading model params n) (inside : Range.contains (ends.values model codes) u range) :
    Stand coding.hasTails n params (coding.kindOf kinds range ends :: kinds) ((u, []) :: cells) (u :: codes) := by
  refine .cons ?_ stand
  by_cases isIndex : coding.kindOf kinds range ends = .index
  · obtain ⟨rfl, values⟩ := of_index agree stand isIndex
    rw [values] at inside
    exact isIndex ▸ ⟨rfl, inside⟩
  · rw [show coding.kindOf kinds range ends = .number by unfold Coding.kindOf at *; grind]
    rfl

private theorem of_variable {kinds cells codes kind} {term : Term} (stand : Stand coding.hasTails n params kinds cells codes)
    (h : term.isVariable kinds kind) : kind.Stands coding.hasTails n (term.read reading cells) (term.value model codes) := by
  cases term with
  | var place => exact of_decide_eq_true h ▸ stand.at_ place
  | _ => cases h

mutual
theorem Term.read_number (agree : coding.Agree reading model params n) {kinds cells codes}
    (stand : Stand coding.hasTails n params kinds cells codes) :
    ∀ term : Term, term.isNumber coding kinds → (term.read reading cells).1 = term.value model codes
  | .number _, _ => rfl
  | .var place, h => by
    have stands := stand.at_ place
    simp only [Term.isNumber, Bool.or_eq_true, decide_eq_true_eq] at h
    rcases h with h | h <;> rw [h] at stands
    · exact stands
    · exact stands.1
  | .apply operation a b, h => by
    simp only [Term.isNumber, Bool.and_eq_true] at h
    simp only [Term.read, Term.value, b.read_number agree stand h.1]
    split
    next isEntry =>
      simp only [isEntry, if_true, Bool.and_eq_true, Bool.or_eq_true] at h
      have ⟨_, natural, _, entries⟩ := of_variable (reading := reading) (model := model) stand h.2.1
      refine isEntry ▸ (entries (natural rfl) _ fun hasTails => ?_).symm
      exact (of_variable (reading := reading) stand (h.2.2.resolve_left (by simp [hasTails]))).2
    next other => rw [a.read_number agree stand (by simpa [other] using h.2)]
  | .ite test yes no, h => by
    simp only [Term.isNumber, Bool.and_eq_true] at h
    simp only [Term.read, Term.value, test.read_iff agree stand h.1.1, yes.read_number agree stand h.1.2,
      no.read_number agree stand h.2]
  | .fold fold _ ends body, h => by
    simp only [Term.isNumber, Bool.and_eq_true] at h
    simp only [Term.read, Term.value, ends.read_numbers agree stand h.1.2]
    exact fold.value_congr fun u member => body.read_number agree (stand.under agree (Range.contains_of_mem member)) h.2
  | .pick _ body, h => by
    have inner u := body.read_iff agree (.cons (kind := .number) (cell := (u, [])) (code := u) rfl stand) h
    simp only [Term.read, Term.value, inner]
  | .recur _ _ _ arguments, h => by simp only [Term.read, Term.value, arguments.read_numbers agree stand h]
  | .call symbol arguments, h => (agree.symbols symbol (arguments.read_position agree stand _ h)).1
termination_by structural term => term

theorem Term.read_list (agree : coding.Agree reading model params n) {kinds cells codes}
    (stand : Stand coding.hasTails n params kinds cells codes) :
    ∀ term : Term, term.isList coding kinds →
      (Kind.list false).Stands coding.hasTails n (term.read reading cells) (term.value model codes)
  | .var place, h =>
    have stands := of_variable (term := .var place) (reading := reading) (model := model) stand h
    ⟨stands.1, nofun, stands.2.2⟩
  | .fold fold range ends body, h => by
    simp only [Term.isList, Bool.and_eq_true, decide_eq_true_eq] at h
    obtain ⟨⟨⟨rfl, isIndex⟩, numbers⟩, isNumber⟩ := h
    have entries := List.map_congr_left (l := range.values (ends.values model codes)) fun u member =>
      body.read_number agree (isIndex ▸ stand.under agree (Range.contains_of_mem member)) isNumber
    simp only [Term.read, Term.value, Fold.value, ends.read_numbers agree stand numbers, entries]
    refine Kind.stands_of (isNatural := false) (cell := (_, _)) ?_ nofun
    obtain ⟨rfl, values⟩ := of_index agree stand isIndex
    simp [values, Range.values, between, Int.max_eq_left agree.natural]
termination_by structural term => term

theorem Terms.read_numbers (agree : coding.Agree reading model params n) {kinds cells codes}
    (stand : Stand coding.hasTails n params kinds cells codes) :
    ∀ terms : Terms, terms.areNumbers coding kinds → (terms.read reading cells).map (·.1) = terms.values model codes
  | .nil, _ => rfl
  | .cons head tail, h => by
    simp only [Terms.areNumbers, Bool.and_eq_true] at h
    simp only [Terms.read, Terms.values, List.map_cons, head.read_number agree stand h.1, tail.read_numbers agree stand h.2]
termination_by structural terms => terms

theorem Terms.read_position (agree : coding.Agree reading model params n) {kinds cells codes}
    (stand : Stand coding.hasTails n params kinds cells codes) (lists : List Bool) :
    ∀ terms : Terms, terms.arePosition coding kinds lists →
      Stand coding.hasTails n [] (lists.map fun isList => bif isList then .list false else .number)
        (terms.read reading cells) (terms.values model codes)
  | .nil, h => List.isEmpty_iff.1 h ▸ .nil
  | .cons head tail, h => by
    simp only [Terms.arePosition, Bool.and_eq_true] at h
    have later := tail.read_position agree stand _ h.2
    have asNumber := head.read_number agree stand
    have asList := head.read_list agree stand
    rcases lists with _ | ⟨_ | _, _⟩
    · cases h.1.1
    · exact .cons (asNumber h.1.2) later
    · exact .cons (asList h.1.2) later
termination_by structural terms => terms

theorem Formula.read_iff (agree : coding.Agree reading model params n) {kinds cells codes}
    (stand : Stand coding.hasTails n params kinds cells codes) :
    ∀ formula : Formula, formula.isReadable coding kinds → (formula.read reading cells ↔ formula.holds model codes)
  | .truth true, _ | .truth false, _ => .rfl
  | .compare _ a b, h => by
    simp only [Formula.isReadable, Bool.and_eq_true] at h
    simp only [Formula.read, Formula.holds, a.read_number agree stand h.1, b.read_number agree stand h.2]
  | .not a, h => not_congr (a.read_iff agree stand h)
  | .connect _ a b, h => by
    simp only [Formula.isReadable, Bool.and_eq_true] at h
    simp only [Formula.read, Formula.holds, a.read_iff agree stand h.1, b.read_iff agree stand h.2]
  | .ite test yes no, h => by
    simp only [Formula.isReadable, Bool.and_eq_true] at h
    simp only [Formula.read, Formula.holds, test.read_iff agree stand h.1.1, yes.read_iff agree stand h.1.2,
      no.read_iff agree stand h.2]
  | .quantify quantifier _ ends body, h => by
    simp only [Formula.isReadable, Bool.and_eq_true] at h
    have inner u inside := body.read_iff agree (stand.under (u := u) agree inside) h.2
    simp only [Formula.read, Formula.holds, ends.read_numbers agree stand h.1]
    cases quantifier
    · exact exists_congr fun u => and_congr_right (inner u)
    · exact forall_congr' fun u => imp_congr_right (inner u)
  | .atom symbol arguments, h => (agree.symbols symbol (arguments.read_position agree stand _ h)).2
termination_by structural formula => formula
end

end Mexcert
