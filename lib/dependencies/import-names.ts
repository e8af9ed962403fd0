/** The well-known Python modules that a package of another name provides. */
const PACKAGE_OF: Record<string, string> = {
  attr: 'attrs',
  Bio: 'biopython',
  bs4: 'beautifulsoup4',
  Crypto: 'pycryptodome',
  cv2: 'opencv-python-headless',
  dateutil: 'python-dateutil',
  docx: 'python-docx',
  dotenv: 'python-dotenv',
  fitz: 'pymupdf',
  frontmatter: 'python-frontmatter',
  git: 'gitpython',
  github: 'pygithub',
  googleapiclient: 'google-api-python-client',
  jwt: 'pyjwt',
  magic: 'python-magic',
  mpl_toolkits: 'matplotlib',
  odf: 'odfpy',
  OpenSSL: 'pyopenssl',
  PIL: 'pillow',
  pkg_resources: 'setuptools',
  pptx: 'python-pptx',
  pylab: 'matplotlib',
  serial: 'pyserial',
  skbio: 'scikit-bio',
  skimage: 'scikit-image',
  sklearn: 'scikit-learn',
  sksurv: 'scikit-survival',
  slugify: 'python-slugify',
  umap: 'umap-learn',
  yaml: 'pyyaml',
};

/** Names that are far likelier to be a file that the author forgot than the stranger's package of that name. */
const OWN_NAMES =
  /^(_.*|app|common|config|constants|core|helpers?|lib|main|models|scripts?|settings|shared|src|tools|utils?|google|tkinter)$/;

export function packageOfModule(module: string): string | undefined {
  if (Object.hasOwn(PACKAGE_OF, module)) return PACKAGE_OF[module];
  return OWN_NAMES.test(module) ? undefined : module.replaceAll('_', '-');
}
