"""The Python half of the bridge. Sandbox calls `serve`; pickles travel as Latin-1 text."""
import _ast
import builtins
import sys
from _io import BytesIO
from _pickle import Pickler, loads
from itertools import islice

SNIPPET = '<snippet>'
sys.modules['remold'] = sys.modules[__name__]
units = []
call_host = progress = None


class Kept:
    """A number or string that leaves as it came, with its spelling or its type, unless it is computed with."""

    origin = None


class Float(Kept, float):
    plain = float


class LongFloat(Float):
    """Has more digits than a float holds, and shows them all."""

    def __repr__(self):
        return self.origin[1] if self.origin else float.__repr__(self)

    __str__ = __repr__


class Int(Kept, int):
    plain = int


class Str(Kept, str):
    plain = str


def kept(holder, kind, text):
    """Not a constructor, since libraries make their results with the class of their arguments."""
    value = holder(text)
    value.origin = kind, text
    return value


def plain(value):
    return value.plain(value) if isinstance(value, Kept) else value


builtins.__plain__ = plain


def moment(kind, text):
    import datetime
    return getattr(datetime, kind).fromisoformat(text)


class Row:
    """Fields by attribute, name or position."""

    def __init__(self, fields):
        self.__dict__.update(fields)

    def __getitem__(self, key):
        return self.__dict__[key] if isinstance(key, str) else list(self.__dict__.values())[key]

    def __getattr__(self, name):
        if name in ('get', 'keys', 'values', 'items'):
            return getattr(self.__dict__, name)
        raise AttributeError(f'the row has no field {name!r}')

    def __contains__(self, name):
        return name in self.__dict__

    def __iter__(self):
        return iter(self.__dict__)

    def __len__(self):
        return len(self.__dict__)


class HostError(ValueError):
    """A Java function refused its arguments."""


def host_function(index):
    def call(*arguments, **keywords):
        succeeded, result = loads(call_host(index, dumps((arguments, keywords))).encode('latin-1'))
        if succeeded:
            return result
        raise HostError(result)
    return call


class Writer(Pickler):
    """Pickles JSON's types as they are, and all else as a call of `tuple` on a kind and a plain value."""

    def __init__(self, write):
        super().__init__(File(write), 4)
        self.fast = True

    def reducer_override(self, value):
        return NotImplemented if value is tuple else (tuple, tagged(value))


class File:
    def __init__(self, write):
        self.write = write


def tagged(value):
    if isinstance(value, Kept) and value.origin:
        return value.origin
    if isinstance(value, Row):
        return 'plain', value.__dict__
    if isinstance(value, str):
        return 'plain', str.__str__(value)
    for kind in int, float, dict:
        if isinstance(value, kind):
            return 'plain', kind(value)
    if 'datetime' in sys.modules:
        for kind in 'datetime', 'date', 'time':
            if isinstance(value, getattr(sys.modules['datetime'], kind)):
                return kind, value.isoformat()
    if 'decimal' in sys.modules and isinstance(value, sys.modules['decimal'].Decimal):
        return 'number', str(value)
    if hasattr(value, 'keys') and hasattr(value, '__getitem__'):
        return 'plain', dict(value)
    if hasattr(value, '__iter__') and not isinstance(value, (type, set, frozenset, bytes, bytearray)):
        return 'plain', list(value)
    raise TypeError(f'JSON has no value of the type {type(value).__name__}')


def dumps(value):
    parts = []
    Writer(parts.append).dump(value)
    return b''.join(parts).decode('latin-1')


def keep(unit):
    units.append(unit)
    return len(units) - 1


def parse(source, mode):
    return compile(source, SNIPPET, mode, _ast.PyCF_ONLY_AST)


def walk(tree):
    """Each node of a syntax tree, with its parent."""
    found = [(tree, None)]
    for node, _ in found:
        for field in node._fields:
            value = getattr(node, field, None)
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, _ast.AST):
                    found.append((child, node))
    return found


def is_name(node, name):
    return isinstance(node, _ast.Name) and node.id == name


def compile_snippet(source, mode):
    """Makes `type(x)` give float, int or str for a value that is Kept."""
    if 'type' not in source:
        return compile(source, SNIPPET, mode)
    tree = parse(source, mode)
    for node, _ in walk(tree):
        if isinstance(node, _ast.Call) and is_name(node.func, 'type') and len(node.args) == 1:
            place = {name: getattr(node, name) for name in node._attributes}
            if not isinstance(node.args[0], _ast.Starred):
                node.args = [_ast.Call(_ast.Name('__plain__', _ast.Load(), **place), node.args, [], **place)]
    return compile(tree, SNIPPET, mode)


def run_module(source):
    scope = {'__name__': 'snippet'}
    exec(compile_snippet(source, 'exec'), scope)
    return scope


def load(source):
    return keep(run_module(source))


def functions(unit):
    return [name for name, value in units[unit].items() if callable(value)]


def field_use(unit, name, source):
    """The fields that a function names of its first argument, and whether it returns that.

    None unless the source shows that the function could not tell if the other fields were missing.
    """
    function = units[unit][name]
    if type(function) is not type(load) or function.__code__.co_filename != SNIPPET:
        return None
    tree = parse(source, 'exec')
    for node, _ in walk(tree):
        if getattr(node, 'id', getattr(node, 'attr', '')) in ('locals', 'vars', 'eval', 'exec', 'f_locals'):
            return None
    written = function.__code__.co_name, function.__code__.co_firstlineno
    for node in tree.body:
        if isinstance(node, _ast.FunctionDef) and (node.name, node.lineno) == written:
            parameters = node.args.posonlyargs + node.args.args
            return use_of(parameters[0].arg, node) if parameters else None
    return None


def use_of(row, function):
    nodes = walk(function)
    parents = {id(node): parent for node, parent in nodes}
    fields, stored, removed, returned = {}, set(), set(), set()
    for node, parent in nodes[1:]:
        if isinstance(node, (_ast.FunctionDef, _ast.AsyncFunctionDef, _ast.ClassDef)):
            return None
        if isinstance(node, _ast.Return) and node.value and getattr(node.value, 'value', node) is not None:
            returned.add(is_name(node.value, row))
        elif row in (getattr(node, 'name', None), getattr(node, 'asname', None), getattr(node, 'rest', None)):
            return None  # An import, an except or a case gives the name to something else.
        elif is_name(node, row) and not isinstance(parent, _ast.Return):
            key, action = access(node, parent, parents[id(parent)])
            if not isinstance(key, _ast.Constant) or not isinstance(key.value, str):
                return None
            fields[key.value] = None
            if action != 'get':
                (removed if action == 'pop' else stored).add(key.value)
    # A field that is removed and set again moves to the end, past fields that were not sent.
    return None if len(returned) > 1 or stored & removed else (list(fields), True in returned)


def access(row, parent, grandparent):
    """The key with which a dict is used here, or None, and the name of the method that does the same."""
    if isinstance(parent, _ast.Subscript) and parent.value is row:
        return parent.slice, {_ast.Load: 'get', _ast.Store: 'setdefault', _ast.Del: 'pop'}[type(parent.ctx)]
    if isinstance(parent, _ast.Compare) and len(parent.ops) == 1 and isinstance(parent.ops[0], (_ast.In, _ast.NotIn)):
        return parent.left, 'get'
    if isinstance(parent, _ast.Attribute) and parent.attr in ('get', 'setdefault', 'pop'):
        if isinstance(grandparent, _ast.Call) and grandparent.func is parent and grandparent.args:
            return grandparent.args[0], parent.attr
    return None, None


def call(unit, name, arguments):
    return units[unit][name](*arguments)


def each(function, values):
    """The results' pickles as one text, the positions between them, and the faults by the number of their value."""
    file, faults, bounds = BytesIO(), {}, [0]
    dump, tell, append = Writer(file.write).dump, file.tell, bounds.append
    for progress[0], value in enumerate(values):
        try:
            dump(function(value))
        except BaseException as error:
            faults[str(len(bounds) - 1)] = fault(error)
            dump = Writer(file.write).dump
        append(tell())
    return file.getvalue().decode('latin-1'), bounds, faults


def call_each(unit, name, values):
    return each(units[unit][name], values)


def fold_each(unit, name, pairs):
    function = units[unit][name]

    def fold(pair):
        acc, items = pair
        for item in items:
            acc = function(item, acc)
            if not isinstance(acc, dict):
                break
        return acc
    return each(fold, pairs)


def compile_expression(source):
    return keep(compile_snippet(source, 'eval'))


def free_names(source):
    """Each name that an expression reads and does not bind, and whether Python has a built-in of that name."""
    read, bound = {}, set()
    for node, _ in walk(parse(source, 'eval')):
        if isinstance(node, _ast.Name):
            if isinstance(node.ctx, _ast.Load):
                read[node.id] = hasattr(builtins, node.id)
            else:
                bound.add(node.id)
        elif isinstance(node, _ast.arg):
            bound.add(node.arg)
    return {name: built_in for name, built_in in read.items() if name not in bound or built_in}


def evaluate(unit, variables, *shared):
    dicts = [variables[name] for name in shared]
    return eval(units[unit], variables), *dicts


def find_transform(source, name):
    transform = run_module(source).get(name)
    if not callable(transform):
        raise NameError(f'the code must define the function {name}(records)')
    return transform


def check_stream(source, name):
    code = getattr(find_transform(source, name), '__code__', None)
    if code and code.co_argcount == 0 and not code.co_flags & 4:  # The flag stands for *args.
        raise TypeError(f'{name}() must take the records as its argument')


def run_stream(source, name):
    """Collects a pickle for each yield and a mark for each read, and sends them whenever it asks for more."""
    parts = []
    append, dump = parts.append, Writer(parts.append).dump

    def send(wants_records):
        text = b''.join(parts).decode('latin-1')
        parts.clear()
        return call_host(wants_records, text)

    def records():
        while batch := loads(send(1).encode('latin-1')):
            for progress[0], item in enumerate(batch, 1):
                append(b'>')
                yield item

    def collect(some):
        """A call of its own for a few results at a time, as one endless call would stay in the JVM's slow code."""
        size = None
        for result in some:
            size = len(parts)
            try:
                dump(result)
            except BaseException:
                del parts[size:]
                raise
        return size

    results = find_transform(source, name)(records())
    try:
        if results is None:
            raise TypeError(f'{name}() must yield its results')
        results = iter(results)
        while (waiting := collect(islice(results, 64))) is not None:
            if waiting > 4096:
                send(0)
    finally:
        send(0)


def fault(error):
    """What went wrong, and the innermost line and column of the snippet that it came through."""
    line = column = 0
    message = str(error)
    if isinstance(error, SyntaxError) and error.filename == SNIPPET:
        line, column, message = error.lineno or 0, error.offset or 0, error.msg
        if message == "expected ':'" and line > 1 and not (error.text or '')[:max(0, column - 1)].strip():
            line, column = line - 1, 0  # GraalPy blames the line after the one that lacks the colon.
    trace = error.__traceback__
    while trace:
        if trace.tb_frame.f_code.co_filename == SNIPPET:
            line, column = trace.tb_lineno, 0
        trace = trace.tb_next
    return {'type': type(error).__name__, 'message': message, 'line': line, 'column': column}


def serve(request):
    try:
        operation, *arguments = loads(request.encode('latin-1'))
        return dumps((True, globals()[operation](*arguments)))
    except BaseException as error:
        return dumps((False, fault(error)))


def connect(host, counter):
    global call_host, progress
    call_host, progress = host, counter
    return serve
