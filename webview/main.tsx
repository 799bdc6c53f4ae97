import { render } from 'preact';
import { connectToEditor } from './connection/editor';
import { openReport } from './connection/report';
import { App } from './views/app';
import './styles/index.css';

const connection = typeof acquireVsCodeApi === 'function' ? connectToEditor(acquireVsCodeApi()) : openReport();
render(<App connection={connection} />, document.getElementById('root') ?? document.body);
