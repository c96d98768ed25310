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


class Number(float):
    """A number with more digits than a float holds. Unless it is computed with, it leaves with them all."""

    def __new__(cls, text):
        number = float.__new__(cls, text)
        number.text = str(text)
        return number

    def __repr__(self):
        return self.text

    __str__ = __repr__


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
    if isinstance(value, Number):
        return 'number', value.text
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


def run_module(source):
    scope = {'__name__': 'snippet'}
    exec(compile(source, SNIPPET, 'exec'), scope)
    return scope


def load(source):
    return keep(run_module(source))


def functions(unit):
    return [name for name, value in units[unit].items() if callable(value)]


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
    return keep(compile(source, SNIPPET, 'eval'))


def free_names(source):
    """Each name that an expression reads and does not bind, and whether Python has a built-in of that name."""
    read, bound = {}, set()
    nodes = [compile(source, SNIPPET, 'eval', _ast.PyCF_ONLY_AST)]
    for node in nodes:
        if isinstance(node, list):
            nodes.extend(node)
        elif isinstance(node, _ast.Name):
            if isinstance(node.ctx, _ast.Load):
                read[node.id] = hasattr(builtins, node.id)
            else:
                bound.add(node.id)
        elif isinstance(node, _ast.arg):
            bound.add(node.arg)
        elif isinstance(node, _ast.AST):
            nodes.extend(getattr(node, field, None) for field in node._fields)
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
