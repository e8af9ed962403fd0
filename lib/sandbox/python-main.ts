/**
 * Defines `run_main(argv)`, which runs a script as `python script` would, in an interpreter that has already started.
 * It imports nothing that a file beside the script could be named after.
 */
export const RUN_MAIN = `
def run_main(argv):
    import os, sys
    script = argv[0]
    main = type(sys)('__main__')
    main.__file__, main.__cached__, main.__builtins__ = script, None, sys.modules['builtins']
    sys.modules['__main__'] = main
    sys.argv = argv
    sys.path[0] = os.path.dirname(os.path.abspath(script))
    try:
        with open(script, 'rb') as file:
            source = file.read()
        exec(compile(source, script, 'exec'), vars(main))
    except SystemExit:
        raise
    except BaseException as error:
        error.__traceback__ = error.__traceback__.tb_next
        sys.excepthook(type(error), error, error.__traceback__)
        sys.exit(1)
`;
